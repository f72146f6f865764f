"""The start screen: the fight to go on with, the others by adventure, the parties and the examples."""

from collections.abc import Callable
from functools import partial
from pkgutil import resolve_name

from textual.content import Content

from engine.refusal import Refusal
from engine.rules import Rules
from saves.adventures import Adventure, all_adventures, fight_to_resume
from saves.examples import Example, examples
from saves.fights import Listing
from tui.dialogs.dialog import Key
from tui.dialogs.form import Form
from tui.dialogs.form_field import FormField
from tui.dialogs.question import Confirm
from tui.dialogs.split_picker import SplitPicker
from tui.dm.controller import DmController
from tui.dm.dialogs.listing_text import last_changed, listing_facts, party_table, room_text, standing, who_fights
from tui.dm.dialogs.recovering import or_recover, recover_fight
from tui.styled_text import Lines, fit, key_hints, labelled, paragraph, ruled_line, table_lines, widest

Item = Listing | Adventure | str | Example | None  # A string is a party's name, and None is "a new fight".

_MOUND = ("    .-~~~~-.     ", "  .'  .--.  '.   ", "_/____|  |____\\_ ")
_WAYS_IN = (("n", "New fight"), ("i", "Import"), ("p", "Party"), ("R", "Recap"), ("e", "Examples"))
_NEW = "Barrow asks what it needs to know, and then you add the party and its foes."
_NEWCOMER = "To look around first, press e and try an example. If your party is in a spreadsheet, press i."
_STEPS = (
    ("Party", "Type each character on a line, or import a spreadsheet."),
    ("Foes", "Name them, as in 6 goblins, or paste their stat lines."),
    ("Turns", "The bar at the foot says who acts, and what to roll. Type your own dice, or let Barrow roll."),
    ("After", "Barrow shares out the XP. Wounds, spells and treasure go on to the next fight."),
    ("Saving", "Every action is saved at once, and can be undone."),
)


class StartScreen(SplitPicker[Item]):
    detail_rows = 5
    widest_list = 96

    def __init__(self, dm: DmController) -> None:
        super().__init__("Barrow")
        self.dm = dm
        self._unfolded = ""
        """The one adventure whose rooms are listed."""
        self.reload()

    def bindings(self) -> list[Key]:
        item = self.chosen
        keys = [
            Key("enter o", self._opening(item), self._open),
            Key("n", run=self._later("new_fight:new_fight")),
            Key("i", run=self._opens("importing:ImportChooser")),
            Key("p", run=self._to_party),
            Key("R", run=self._opens("documents:recap_page", *([item] if isinstance(item, str) else []))),
            Key("e", run=self._to_examples),
        ]
        if adventure := self._adventure_of(item):
            if adventure.rooms:
                keys.append(Key("F f", "Forecast", self._opens("adventure:AdventureForecast", adventure)))
            keys.append(Key("v", "Review", self._opens("review:ModuleReview", adventure.name)))
            keys.append(Key("G", "Any room", self._opens("any_room:AnyRoom", adventure.name)))
        if isinstance(item, Adventure) and not item.rooms:
            keys.append(Key("d delete", "Delete", lambda: self._ask_to_delete_adventure(item)))
        if isinstance(item, Listing) and not item.problem:
            keys.append(Key("r", "Rename", lambda: self._ask_name(item.name, is_copy=False)))
            keys.append(Key("c", "Copy", lambda: self._ask_name(item.name, is_copy=True)))
            keys.append(Key("l", "Log", self._opens("documents:log_page", item.name)))
        if isinstance(item, Listing):
            keys.append(Key("d delete", "Delete", lambda: self._ask_to_delete(item.name)))
        is_in_a_fight = self.dm.saved is not None
        return [*keys, Key("escape", "Back" * is_in_a_fight), Key("q", "Quit" * (not is_in_a_fight), self.dm.close)]

    def paste(self, text: str) -> None:
        """Take a file that is dragged in for one to import."""
        if not self._later("importing:import_dragged", text)():
            raise Refusal("That is no file's path. To paste stat lines, open a fight first.")

    def heading(self, width: int) -> list[Content]:
        ways_in = key_hints(_WAYS_IN, width)
        if self.most_rows < 18 or width < len(_MOUND[0]) + ways_in.cell_length:
            return [ways_in, ruled_line(width)]
        words = (
            Content.styled(" B A R R O W", "strong"),
            Content.styled(" Combat for AD&D 1st edition and B/X", "quiet"),
        )
        lines = (
            Content.styled(mound, "quiet") + beside for mound, beside in zip(_MOUND, (*words, ways_in), strict=True)
        )
        return [*lines, ruled_line(width)]

    def group(self, item: Item) -> str:
        return "Examples" if isinstance(item, Example) else "Parties" if isinstance(item, str) else "Fights"

    def row(self, item: Item, width: int) -> Content:
        names = min(max(self._longest, 16), width * 2 // 5) + 2
        if item is None:
            return Content("New fight")
        if isinstance(item, Example):
            return Content.assemble(fit(item.title, names), (item.about, "quiet"))
        if isinstance(item, str):
            return Content.assemble(fit(item, names, "party"), (self._members(item), "quiet"))
        if isinstance(item, Adventure):
            sign = "-" if item.name == self._unfolded else "+"
            return Content.assemble(fit(f"{sign} {item.name}", names, "strong"), (f"Adventure, {item.gist}", "quiet"))
        is_done, name = item.progress.is_done and not item.is_empty_room, item.name
        if item.room.adventure:
            name = f"  {'✓' if is_done else ' '} {name}"
        line = fit(name, names - 2, "quiet" * is_done) + "  "
        if item.problem:
            return line + Content.styled(standing(item), "warning")
        is_under_way = item.progress.left_open or (item.progress.round and not is_done)
        line += fit(standing(item), 11, "strong" if is_under_way else "quiet")
        when = f"  {last_changed(item):>11} " if width >= 90 else ""
        room = width - line.cell_length - len(when)
        foes = next((text for most in (3, 2) if len(text := who_fights(item, most)) < room), who_fights(item, 1))
        return line + fit(foes, room, "quiet") + Content.styled(when, "quiet")

    def detail(self, item: Item, width: int) -> list[Content]:
        return [*paragraph(" ".join(self.dm.settings.mistakes), width, "warning"), *self._about(item, width)]

    def notes(self, width: int) -> Lines:
        notice = paragraph(self.dm.notice if self.dm.saved is None else "", width, self.dm.notice_tone)
        return [*super().notes(width), *notice * (not self.dm.settings.mistakes)]

    def reload(self, onto: str = "", party: str = "") -> None:
        """Read the lists again. The cursor goes to what is named, or else to the fight to play now."""
        listings = [one for one in self.dm.fights.listings() if not (one.camp and one.progress.ended)]
        # An empty fight is of use only until another is made or played.
        self._listings = listings = [*listings[:1], *(one for one in listings[1:] if not one.progress.is_spare)]
        self._adventures, self._parties = all_adventures(self.dm.home, listings), self.dm.library.party_names()
        self._longest = widest((*(f"    {one.name}" for one in listings), *self._parties), 40)
        first = next((listing for listing in listings if listing.name == onto), fight_to_resume(listings))
        if named := next((one for one in self._adventures if one.name == onto), None):
            first = next(iter(named.to_play()), None)
        self._last_visited = first
        """The one room with no monsters that may be listed."""
        if adventure := named or self._adventure_of(first):
            self._unfolded = adventure.name
        self._list()
        self.cursor = self.items.index(party if party in self._parties else first or named)
        self.is_last_stop = self.dm.saved is None

    def _about(self, item: Item, width: int) -> list[Content]:
        if isinstance(item, Listing):
            if item.problem:
                return paragraph(item.problem.partition(" For its last good copy")[0], width, "warning")
            lines = [*paragraph(item.name, width, "strong"), *labelled(listing_facts(item), width)]
            if self.is_split and (party := item.progress.party_name) in self._parties:
                lines += [Content(), *self._about_party(party, width)]
            return [*lines, *room_text(self.dm.fights, item, width)] if self.is_split else lines
        if isinstance(item, Adventure):
            ahead = [(room.name, who_fights(room)) for room in item.to_play()]
            title = Content.styled(f"{item.name}, {item.gist}", "strong")
            return [title, *(table_lines(("Still to play", "Foes"), ahead, width) if ahead else ())]
        if isinstance(item, str):
            return self._about_party(item, width)
        if item:
            facts = [("What", item.about), ("Rules", Rules.preset(item.rules).description)]
            copy = paragraph("You play a copy, with its party and foes ready.", width, "quiet")
            return [Content.styled(item.title, "strong"), *labelled(facts, width), *copy]
        advice = paragraph(_NEWCOMER * (not self._listings), width, "quiet")
        steps = [Content(), Content.styled("How a fight goes", "strong"), *labelled(_STEPS, width)]
        return [Content.styled("New fight", "strong"), *paragraph(_NEW, width), *advice, *steps * self.is_split]

    def _about_party(self, party: str, width: int) -> list[Content]:
        try:
            members = self.dm.library.party(party)
        except Refusal as refusal:
            return paragraph(str(refusal).partition(" For its last good copy")[0], width, "warning")
        return party_table(party, members, width)

    def _members(self, party: str) -> str:
        try:
            return ", ".join(one.name for one in self.dm.library.party(party) if one.status != "dead")
        except Refusal:
            return "Cannot be opened"

    def _opening(self, item: Item) -> str:
        """What Enter does with an item."""
        if isinstance(item, Listing):
            return "Recover" if item.problem else "Resume" if item.progress.round else "Open"
        if isinstance(item, Adventure):
            if not item.rooms:
                return "Its rooms"
            return "Hide its rooms" if item.name == self._unfolded else "Show its rooms"
        return "Sheets, rest and spells" if isinstance(item, str) else "Play" if item else "Begin"

    def _open(self) -> None:
        dm = self.dm
        if isinstance(item := self.chosen, Listing):
            question = f"{item.name} is damaged, and will be left as it is. Open its last good copy, as a new fight?"
            or_recover(dm, partial(self._resume, item), question, partial(recover_fight, dm, item.name))
        elif isinstance(item, Adventure) and not item.rooms:
            self._opens("any_room:AnyRoom", item.name)()
        elif isinstance(item, Adventure):
            self._unfolded = "" if item.name == self._unfolded else item.name
            self._list()
            self.cursor = self.items.index(item)
        elif isinstance(item, str):
            open_party(dm, item)
        elif item:
            dm.open_fight(item.copy_to(dm.fights))
        else:
            self._later("new_fight:new_fight")()

    def _resume(self, listing: Listing) -> None:
        """Open a fight. A room that has nobody in it gets the party that last played in its adventure."""
        here = listing.room.adventure
        lately = (one.progress.party_name for one in self._listings if here and one.room.within == here)
        if not listing.progress.party and (party := next((name for name in lately if name in self._parties), "")):
            self.dm.open_fight(resolve_name("tui.dm.dialogs.next_fight:with_party_in")(self.dm, listing.name, party))
        else:
            self.dm.open_fight(self.dm.fights.open(listing.name))

    def _to_party(self) -> None:
        """Open the chosen party, the chosen fight's, or the first."""
        if not self._parties:
            raise Refusal("There is no party yet. Press n to type one into a new fight, or i to import one.")
        item = self.chosen
        own = item.progress.party_name if isinstance(item, Listing) else item
        open_party(self.dm, next((name for name in self._parties if name == own), self._parties[0]))

    def _to_examples(self) -> None:
        places = [at for at, item in enumerate(self.items) if isinstance(item, Example)]
        self.cursor = next((at for at in places if at > self.cursor), places[0])

    def _later(self, path: str, *arguments: object) -> Callable[[], object]:
        """A call of the function at `path`, which is imported only then, so that launching does not wait for it."""
        return lambda: resolve_name(f"tui.dm.dialogs.{path}")(self.dm, *arguments)

    def _opens(self, path: str, *arguments: object) -> Callable[[], None]:
        return lambda: self.dm.open(resolve_name(f"tui.dm.dialogs.{path}")(self.dm, *arguments))

    def _list(self) -> None:
        """Put the fights, adventures, parties and examples in the list.

        An adventure stands where its latest fight would.
        """
        self.items = []
        for listing in self._listings:
            if not (adventure := self._adventure_of(listing)):
                self.items.append(listing)
            elif adventure not in self.items:
                rooms = adventure.all_rooms if adventure.name == self._unfolded else []
                self.items += [adventure, *(one for one in rooms if not one.is_empty_room or one is self._last_visited)]
        self.items += [one for one in self._adventures if not (one.rooms or one.empty)]
        self.items += [None, *self._parties, *examples().values()]

    def _adventure_of(self, item: Item) -> Adventure | None:
        if isinstance(item, Listing):
            return next(
                (adventure for adventure in self._adventures if item in adventure.rooms or item in adventure.empty),
                None,
            )
        return item if isinstance(item, Adventure) else None

    def _is_open(self, name: str) -> bool:
        return self.dm.saved is not None and self.dm.saved.name == name

    def _ask_name(self, name: str, is_copy: bool) -> None:
        fights = self.dm.fights

        def named(form: Form) -> None:
            saved = fights.copy(name, form.values["name"]) if is_copy else fights.rename(name, form.values["name"])
            if not is_copy and self._is_open(name):
                self.dm.saved = saved
            self.reload(onto=saved.name)

        field = FormField("name", "New name", fights.free_name(name) if is_copy else name)
        self.dm.open(Form(f"{'Copy' if is_copy else 'Rename'} {name}", [field], named))

    def _ask_to_delete(self, name: str) -> None:
        def delete() -> None:
            self.dm.fights.delete(name)
            if self._is_open(name):
                self.dm.saved = None
            self.reload()

        self.dm.open(Confirm(f"Delete {name}? Its file goes to {self.dm.home.deleted}.", delete))

    def _ask_to_delete_adventure(self, adventure: Adventure) -> None:
        def delete() -> None:
            for room in adventure.empty:
                self.dm.fights.delete(room.name)
                if self._is_open(room.name):
                    self.dm.saved = None
            resolve_name("saves.modules.kept:delete_module")(self.dm.home, adventure.name)
            self.reload()

        self.dm.open(Confirm(f"Delete {adventure.name}? Its files go to {self.dm.home.deleted}.", delete))


def open_party(dm: DmController, party: str = "") -> None:
    """Open a saved party by itself, between fights. Unless one is named, it is the open fight's."""
    from saves.camp import open_camp

    if not (party := party or dm.fight.party):
        raise Refusal("This fight has no saved party.")

    def go() -> None:
        dm.library.party(party)
        dm.open_fight(open_camp(dm.fights, party, dm.settings.rules))

    def recover() -> None:
        dm.fights.recover_party(party)
        go()

    or_recover(dm, go, f"The file of {party} is damaged. Set it aside, and put its last good copy back?", recover)


def show_on_start_screen(dm: DmController, fight: str = "", party: str = "") -> None:
    """Close every dialog but the start screen, and bring that up to date, with its cursor on this fight or party."""
    starts = [dialog for dialog in dm.dialogs if isinstance(dialog, StartScreen)]
    dm.dialogs = [*starts]
    for start in starts:
        start.reload(fight, party)
