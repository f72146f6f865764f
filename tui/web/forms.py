"""An action as a form for one thumb: lists to choose from, and a few fields to type in."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from engine.records import Record
from engine.refusal import OpenRefusal
from engine.views.board import CombatantRow
from engine.views.player_actions import ActionField, AttackAction, CastAction, OwnMagic, PlainAction, PlayerAction
from engine.views.player_view import PlayerView
from engine.views.rows import dotted
from engine.views.sentences import in_runs
from tui.scene import full_name, party_and_foes, worded

GONE = "You cannot do that now."


class Option(Record):
    value: str
    title: str
    note: str = ""
    side: str = ""


class Choice(Record):
    """A list to choose from.

    Attributes:
        resets: The keys of the choices that go back to their usual values when this one changes.
        shortcuts: Labels, each with the values that it chooses.
    """

    key: str
    label: str
    options: tuple[Option, ...]
    chosen: tuple[str, ...]
    resets: str = ""
    takes_many: bool = False
    shortcuts: tuple[tuple[str, str], ...] = ()


class Form(Record):
    """An action's form. Its button says the `deed`, and the `detail` of choices that may be scrolled out of sight."""

    name: str
    title: str
    about: str
    deed: str
    why_not: str
    choices: tuple[Choice, ...] = ()
    fields: tuple[ActionField, ...] = ()
    detail: str = ""


def needs_form(action: PlayerAction) -> bool:
    return bool(action.fields) or not isinstance(action, PlainAction)


def form_for(view: PlayerView, name: str, chosen: Mapping[str, str]) -> Form:
    """The form of the action with this name. Whatever is not `chosen` is as the action offers it."""
    match action := view.named(name):
        case None:
            return Form(name, "Too late", "", "", GONE)
        case AttackAction():
            return _attack(view, action, chosen)
        case CastAction():
            return _cast(view, action, chosen)
    lists = tuple(
        Choice(one.key, one.label, _combatants(view, one.choices), (chosen.get(one.key, one.usual),))
        for one in action.fields
        if one.kind == "target"
    )
    typed = tuple(one for one in action.fields if one.kind != "target")
    return Form(name, action.title, action.about, action.title, action.why_not, lists, typed)


def kinds_of(foes: Sequence[CombatantRow]) -> tuple[tuple[str, tuple[CombatantRow, ...]], ...]:
    """The foes that are still here, by the name that they share."""
    here = [row for row in foes if row.status in ("up", "down")]
    names = dict.fromkeys(row.name for row in here)
    return tuple((name, tuple(row for row in here if row.name == name)) for name in names)


def member_name(row: CombatantRow) -> str:
    """The name of one of the party. Any but a character has its label too, as there may be several alike."""
    return row.name if row.is_character else full_name(row)


def check_complete(action: PlayerAction, chosen: Mapping[str, str]) -> None:
    """Refuse a form in which a list has nothing chosen. The usual choice must not stand in for one that has gone."""
    if chosen.get("target") == "" or (chosen.get("at") == "" and chosen.get("declare") != "yes"):
        raise OpenRefusal(action.why_not or "Choose a target.")


def _attack(view: PlayerView, attack: AttackAction, chosen: Mapping[str, str]) -> Form:
    target = chosen.get("target", attack.usual)
    foes = tuple(
        one if attack.targets[one.value] else replace(one, note=dotted("out of reach", one.note))
        for one in _combatants(view, list(attack.targets))
    )
    carried = {one.name: one for one in attack.weapons}
    offered = (chosen.get("with"), attack.targets.get(target), attack.in_hand, *carried)
    weapon = next((carried[name] for name in offered if name in carried), None)
    lists = [Choice("target", "Target", foes, (target,))]
    if weapon:
        grip = chosen.get("grip", "")
        weapons = tuple(
            Option(one.name, _counted(one.name, one.left), one.kind if grip and one is weapon else one.dice)
            for one in attack.weapons
        )
        lists.append(Choice("with", "Weapon", weapons, (weapon.name,), resets="grip"))
        if weapon.has_two_grips:
            # The grip that it already has is left unsaid, as on the terminal.
            one, both = ("one", "") if weapon.both_hands else ("", "both")
            lists.append(Choice("grip", "Grip", (Option(one, "One hand"), Option(both, "Both hands")), (grip,)))
    detail = f"with {weapon.name}" if weapon else ""
    about = "" if attack.name == "attack" else attack.about
    deed = f"{attack.title}{' at' * (attack.name == 'throw')} {target}" if target in attack.targets else attack.title
    return Form(attack.name, attack.title, about, deed, attack.why_not, tuple(lists), attack.fields, detail)


def _cast(view: PlayerView, cast: CastAction, chosen: Mapping[str, str]) -> Form:
    if not cast.options:
        return Form(cast.name, cast.title, "", "", cast.why_not)
    usual = next((one for one in cast.options if not one.why_not), cast.options[0])
    magic = next((one for one in cast.options if one.name == chosen.get("what", usual.name)), None)
    options = tuple(Option(one.name, _counted(one.name, one.left)) for one in cast.options)
    what = Choice("what", "Spell or item", options, (magic.name,) if magic else (), resets="at declare")
    if magic is None:
        return Form(cast.name, cast.title, "", "", "You no longer have that. Choose another.", (what,))
    declares = magic.kind == "spell" and chosen.get("declare", "yes" if magic.declares else "no") == "yes"
    deed = f"{'Declare' if declares else 'Cast' if magic.kind == 'spell' else 'Use'} {magic.name}"
    lists = (what, *_aiming(view, magic, declares, chosen))
    die = ActionField("roll", magic.dice, "die", "What your dice show. A blank is rolled.")
    dice, why_not = (die,) if magic.dice and not declares else (), magic.why_not if declares == magic.declares else ""
    aimed = [one.value for one in lists[1].options if one.value in lists[1].chosen]
    detail = worded(f"on {in_runs(aimed)}", view.board) if aimed else ""
    return Form(cast.name, cast.title, magic.outlook, deed, why_not, lists, dice, detail)


def _aiming(view: PlayerView, magic: OwnMagic, declares: bool, chosen: Mapping[str, str]) -> Iterator[Choice]:
    party, foes = party_and_foes(view.board)
    friends, others = [row.id for row in party], [row.id for row in foes if row.status in ("up", "down")]
    is_for_friends = not set(magic.targets).isdisjoint(friends)
    options = _combatants(view, friends + others if is_for_friends else others + friends)
    targets = tuple(chosen["at"].split(",")) if "at" in chosen else () if declares else magic.targets
    label = "Target" if magic.is_for_one else "Targets"
    sides = {"All foes": others, "The party": [row.id for row in party if row.status in ("up", "down")]}
    if len(kinds := kinds_of(foes)) > 1:
        sides = {name: [row.id for row in rows] for name, rows in kinds if len(rows) > 1} | sides
    shortcuts = tuple((side, ",".join(labels)) for side, labels in sides.items() if labels)
    yield Choice(
        "at",
        f"{label}, now or when it goes off" if declares else label,
        options,
        targets,
        takes_many=not magic.is_for_one,
        shortcuts=() if magic.is_for_one else shortcuts,
    )
    if magic.kind == "spell":
        whens = Option("no", "Cast now"), Option("yes", "Declare it")
        yield Choice("declare", "When", whens, ("yes" if declares else "no",))


def _combatants(view: PlayerView, labels: Sequence[str]) -> tuple[Option, ...]:
    party, foes = party_and_foes(view.board)
    options = {row.id: Option(row.id, member_name(row), _state(row), "party") for row in party}
    options |= {row.id: Option(row.id, row.id, dotted(row.name, _state(row)), "foe") for row in foes}
    return tuple(options[label] for label in labels)


def _state(row: CombatantRow) -> str:
    return dotted(row.health if row.hp is None or row.out else f"{row.hp}/{row.max_hp} hp", *row.remarks)


def _counted(name: str, left: int | None) -> str:
    return name if left is None else f"{name} ({left})"
