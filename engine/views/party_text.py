"""What has changed in a party, in words."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import asdict

from engine.creatures.belongings import counts
from engine.creatures.casters import describe_spells
from engine.creatures.classes import describe_classes
from engine.creatures.combatant import Combatant
from engine.creatures.conditions import condition_entry
from engine.creatures.sheet import Supply
from engine.fight import events as ev
from engine.fight.handover import handed_over
from engine.fight.merge import merged
from engine.fight.state import Fight
from engine.lookup import listed
from engine.party.results import between_fights, result_of
from engine.views.sentences import Sentences, in_runs, row
from engine.weapons.ammunition import so_many

# The fields that have words of their own below, or that are nothing to the DM. Any other is told by its name.
_WORDED = (
    "xp_restored",
    *("copper", "unidentified"),
    *("id", "key", "sheet", "hp", "max_hp", "xp", "status", "bound", "conditions", "lost_levels", "classes"),
    *("clock", "gold", "spent_spells", "other_keys", "is_ally", "imported", "dismissed", "name", "ac_is_worked_out"),
    *("ac_includes", "own_items", "weapon", "traits"),
)


def changes_in_words(
    changes: Iterable[tuple[Combatant, Combatant]], joining: Iterable[Combatant] = (), leaving: Sequence[Combatant] = ()
) -> list[str]:
    """Sentences such as "Ann 15/20 hp, +500 XP." """
    facts = ((was.name, ", ".join(_facts(was, now))) for was, now in changes)
    sentences = [f"{name} {told}." for name, told in facts if told]
    dead = [c for c in leaving if c.status == "dead"]
    for group, one, several in ((joining, "joins", "join"), (dead, "is dead", "are dead")):
        if names := Counter(c.name for c in group):
            kinds = [name if count == 1 else f"{name} x{count}" for name, count in names.items()]
            sentences.append(f"{listed(kinds, 'and', most=20)} {one if names.total() == 1 else several}.")
    return [*sentences, *(f"{c.name} is gone{_earnings(c)}." for c in leaving if c.status != "dead")]


def _earnings(one: Combatant) -> str:
    earned = [f"{amount:,} {unit}" for amount, unit in ((one.xp, "XP"), (one.gold, "gp")) if amount]
    return f", with {' and '.join(earned)}" if earned else ""


def difference_in_words(before: Sequence[Combatant], after: Sequence[Combatant]) -> list[str]:
    """Sentences on how a party differs between two moments."""
    was, now = ({c.key: c for c in members} for members in (before, after))
    changes = ((was[key], c) for key, c in now.items() if key in was)
    return changes_in_words(changes, (c for c in after if c.key not in was), [c for c in before if c.key not in now])


def tell_tie(sentences: Sentences, before: Fight, event: ev.Enlisted) -> None:
    """Tell of a fight's tie to a party. Catching up with the party is no news on the screen of a room not yet begun."""
    is_news = bool(before.round or before.ended)
    if not event.party:
        sentences.line("This fight is no longer tied to a saved party.")
        if before.party and handed_over(before).handovers:
            sentences.add(f"{before.party} keeps what it has been given.")
    elif event.founded:
        sentences.line(f"The party is saved as {event.party}.")
    elif event.kept:
        sentences.line(f"Up to date with {event.party}.", shown=is_news)
        if event.members:
            sentences.show(row(in_runs(event.members), "join" if len(event.members) > 1 else "joins"))
    else:
        here = f"{event.party} is here: {listed(event.members, 'and', most=12)}." if event.members else ""
        sentences.line(f"This is the party {event.party}.", shown=bool(here) and row("", here))
    for sentence in changes_in_words(event.changes):
        sentences.add(sentence, shown=is_news)


def tell_handover(sentences: Sentences, before: Fight, ended: Fight, event: ev.Ended) -> None:
    """Tells what an end gives the party. For one whom other fights have changed, the figures are the party's own."""
    if not ended.party:
        return
    result = result_of(handed_over(ended).handovers[-1])
    known = {c.key: c for c in map(between_fights, handed_over(before).enlisted)}
    elsewhere = {c.key: c for c in event.elsewhere if c.key in known}
    changes = (
        (has, merged(has, known[now.key], now, ended.rules.edition)) if (has := elsewhere.get(now.key)) else (was, now)
        for was, now in result.changes
    )
    has_earlier = any(before.awards) and any(
        now.xp - was.xp != event.awards.get(now.id, 0) for was, now in result.changes
    )
    saved = row("", f"Wounds, XP and treasure are saved with the party {ended.party}.", "quiet")
    sentences.line(f"For {ended.party}{', with what this fight gave before' if has_earlier else ''}:", shown=saved)
    for sentence in changes_in_words(changes, result.recruits) or ["no change."]:
        sentences.add(sentence, shown=False)
    if result.settings.keys() & (before.party_settings or {}).keys():
        sentences.add("They keep this fight's rules.")


def tell_import(sentences: Sentences, event: ev.Imported) -> None:
    sentences.line(f"Imported {event.file}.")
    for sentence in changes_in_words(event.changes, event.newcomers):
        sentences.add(sentence)
    for difference in event.differences:
        sentences.line(difference, "note")


def _facts(was: Combatant, now: Combatant) -> Iterator[str]:
    if was.dismissed != now.dismissed:
        yield f"leaves the party{_earnings(now)}" if now.dismissed else "rejoins the party"
        return
    if was.name != now.name:
        yield f"is now {now.name}"
    if now.status == "dead" and was.status != "dead":
        yield "dead"
    elif (was.hp, was.max_hp, was.status) != (now.hp, now.max_hp, now.status):
        yield f"{now.hp}/{now.max_hp} hp"
    if was.status == "dead" and now.status != "dead":
        yield "alive"
    if was.sheet.classes != now.sheet.classes:
        yield describe_classes(now.sheet.classes)
    if was.xp != now.xp:
        yield f"{now.xp - was.xp:+,} XP"
    if spent := Counter(now.spent_spells) - Counter(was.spent_spells):
        yield f"{describe_spells(spent.elements())} spent"
    elif len(now.spent_spells) < len(was.spent_spells):
        yield "spells back"
    if was.gold != now.gold:
        yield f"{now.gold - was.gold:+,} gp"
    if was.copper != now.copper:
        yield f"{now.copper - was.copper:+,} cp"
    unknown = {thing.name for thing in was.sheet.unidentified} - {thing.name for thing in now.sheet.unidentified}
    yield from (f"{name} identified" for name, count in counts(now.sheet).items() if count and name in unknown)
    yield from (held.name for held in now.conditions if not was.has(held.name))
    for held in (held for held in was.conditions if not now.has(held.name)):
        yield f"{held.name} out" if condition_entry(held.name).burns_for_turns else f"no longer {held.name}"
    had, has = set(was.sheet.traits), set(now.sheet.traits)
    yield from (f"{'with' if trait in has else 'without'} {trait}" for trait in sorted(had ^ has))
    for old, new in ((asdict(was), asdict(now)), (asdict(was.sheet), asdict(now.sheet))):
        for name in (name for name in new if name not in _WORDED and old[name] != new[name]):
            yield from _change(name.replace("_", " "), old[name], new[name])


def _change(label: str, old: object, new: object) -> Iterator[str]:
    if isinstance(old, tuple) and isinstance(new, tuple) and all(isinstance(one, Supply) for one in old + new):
        had, has = ({one.name: one.count for one in supplies} for supplies in (old, new))
        for name in (name for name in had | has if had.get(name) != has.get(name)):
            left = has.get(name, 0)
            yield so_many(left, name) if label == "ammo" else f"{name} x{left}" if left else f"no {name}"
    elif type(new) in (int, str) and new != "":
        yield f"{label} {new}"
    else:
        yield f"{label} changed"
