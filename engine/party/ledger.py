"""A party as a ledger: results in the order they came, and the roster that they add up to."""

from collections.abc import Iterable, Sequence

from msgspec import field
from msgspec.structs import replace

from engine.creatures.combatant import Combatant
from engine.editions import EditionName
from engine.fight.merge import merged
from engine.lookup import normalized
from engine.party.results import Result, between_fights
from engine.records import Record


class Roster(Record):
    """What some results add up to.

    Attributes:
        everyone: All who have joined, with the dead and the dismissed.
        edition: The one that the party last played, if that is known.
        sources: The ids of the fights whose results count, in order.
        early: Changes to those who have not joined, each with its fight. They count when another fight recruits them.
        settings: The rules that the party plays by, in words.
    """

    everyone: tuple[Combatant, ...] = ()
    edition: EditionName | None = None
    sources: tuple[str, ...] = ()
    early: tuple[tuple[str, Combatant, Combatant], ...] = ()
    settings: dict[str, str] = field(default_factory=dict)

    @property
    def members(self) -> tuple[Combatant, ...]:
        return tuple(one for one in self.everyone if not one.dismissed)

    def after(self, results: Iterable[Result]) -> "Roster":
        everyone, edition, sources = {c.key: c for c in self.everyone}, self.edition, dict.fromkeys(self.sources)
        keys, early = {key: c.key for c in self.everyone for key in c.keys}, list(self.early)
        settings = dict(self.settings)

        def change(before: Combatant, after: Combatant) -> None:
            member = everyone[keys[before.key]]
            changed = between_fights(merged(member, before, after, edition or "adnd"))
            everyone[member.key] = replace(changed, key=member.key, other_keys=member.other_keys)

        for result in (result for result in results if not result.withdrawn):
            edition, sources[result.fight_id] = result.edition or edition, None
            settings |= result.settings
            for before, after in result.changes:
                if before.key in keys:
                    change(before, after)
                else:
                    early.append((result.fight_id, before, after))
            for recruit in result.recruits:
                if old := everyone.get(keys.get(result.replaces.get(recruit.key, ""), "")):
                    others = tuple(key for key in dict.fromkeys((*old.other_keys, recruit.key)) if key != old.key)
                    everyone[old.key], keys[recruit.key] = replace(recruit, key=old.key, other_keys=others), old.key
                elif recruit.key not in keys:
                    everyone[recruit.key], keys[recruit.key] = recruit, recruit.key
                    for source, before, after in early:
                        if before.key == recruit.key and source != result.fight_id:
                            change(before, after)
        waiting = tuple(one for one in early if one[1].key not in keys)
        return Roster(tuple(everyone.values()), edition, tuple(sources), waiting, settings)


def with_results(opening: Roster, rows: Sequence[Result], fight_id: str, results: Sequence[Result]) -> list[Result]:
    """A ledger's rows, with these as all that one fight has done. `opening` is the roster before the first row.

    No result ever loses its place, so to withdraw one and bring it back changes nothing.
    """
    parts = {result.part for result in results}
    placed = {row.part for row in rows if row.fight_id == fight_id}
    replaces = {new: old for row in rows if row.fight_id == fight_id for new, old in row.replaces.items() if old}
    rows = [replace(row, withdrawn=row.part not in parts) if row.fight_id == fight_id else row for row in rows]
    for number, result in enumerate(results):
        if result.part not in placed:
            later = {(fight_id, one.part) for one in results[number + 1 :]}
            stop = next((at for at, row in enumerate(rows) if (row.fight_id, row.part) in later), len(rows))
            rows.insert(_place_for(result, rows[:stop]), result)
    places = [at for at, row in enumerate(rows) if row.fight_id == fight_id and not row.withdrawn]
    for at, result in zip(places, results, strict=True):
        if result.replaces:
            result = _with_namesakes(result, replaces, opening.after(rows[:at]))
        rows[at] = replace(result, time=rows[at].time)
    return rows


def _place_for(new: Result, rows: Sequence[Result]) -> int:
    """Where a new result goes: after any that it stands in for, or else by its time."""
    stand_ins = [at for at, old in enumerate(rows, 1) if _stands_in_for(new, old)]
    return max(stand_ins or (at for at, old in enumerate(rows, 1) if old.time <= new.time), default=0)


def _stands_in_for(new: Result, old: Result) -> bool:
    """Whether later fights may have built on `old` where they now need `new`: it recruits the same characters again,
    or a correction has numbered the same play differently."""
    if new.fight_id != old.fight_id:
        return False
    is_renumbered = old.withdrawn and new.part.partition(".")[0] == old.part.partition(".")[0]
    return is_renumbered or bool({c.key for c in new.recruits} & {c.key for c in old.recruits})


def _with_namesakes(result: Result, known: dict[str, str], roster: Roster) -> Result:
    """Settles whose place each recruit takes. That goes by name only once, so no later rename changes it."""
    by_name = {normalized(c.name): c.key for c in roster.members if not c.is_ally}
    names = {c.key: normalized(c.name) for c in result.recruits}
    return replace(result, replaces={key: known.get(key) or by_name.get(names[key], key) for key in result.replaces})
