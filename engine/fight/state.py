"""A fight at one moment. It is only ever made by folding a log, and is never saved."""

from operator import attrgetter
from typing import Literal

from msgspec import field
from msgspec.structs import replace

from engine.creatures.combatant import Combatant
from engine.creatures.typed_ac import following_gear
from engine.editions import EditionName
from engine.fight.replay_tables import EditionTables, ReplayTables, format_1_tables
from engine.fight.wanderers import Offer, WaitLeft
from engine.power import Power, SaveKind
from engine.records import Record
from engine.rules import Rules

PARTY = "party"
FOES = "foes"


class Slot(Record):
    """One combatant's place in a round.

    Attributes:
        phase: Lower goes first.
        count: The initiative that put it there: a die, or a segment.
        tied: An opponent has the same count, so the two act at once.
        late: It comes after everyone who is not slow.
        rounds: How many rounds' worth of attacks it allows; surprise can give more than one.
        extra: Attacks gained by a much faster weapon.
    """

    who: str
    phase: int
    count: int = 0
    tied: bool = False
    late: bool = False
    rounds: int = 1
    extra: int = 0

    @property
    def instant(self) -> tuple[int, bool]:
        """What two slots share if they tie. The slow come after a tie on their own side's die."""
        return self.count, self.late


class Prompt(Record):
    """A die that the table owes, or the targets of a spell that has gone off.

    Attributes:
        key: Its permanent name, which an answer quotes.
        source: The creature that caused it, or that a free attack is at.
        power: What a failed save lets through.
        damage: What a failed save costs; half on a success. It was rolled on so many `dice`.
        cause: A kind of damage, the class that lost a level, the reason for a morale check, or the spell.
        group: Those who share one morale check.
        round: For a spell or a free attack, the round that it arose in. It is not asked about in a later one.
    """

    key: str
    kind: Literal["save", "drain", "morale", "spell", "attack"]
    who: str
    source: str = ""
    against: SaveKind | None = None
    modifier: int = 0
    power: Power | None = None
    damage: int = 0
    cause: str = ""
    group: tuple[str, ...] = ()
    round: int = 0
    dice: int = 0


class Handover(Record):
    """A party's characters at the start and at the end of one stretch of a fight. See `engine.party.Result`."""

    party: str
    part: str
    edition: EditionName | None
    came: tuple[Combatant, ...]
    left: tuple[Combatant, ...]
    replacing: tuple[str, ...]
    settings: tuple[tuple[str, str], ...] = ()


class Formation(Record):
    """Where everyone stands, when the fight has ranks.

    Attributes:
        lines: The ranks from the front back, by side and by whether they have come from behind.
        ranks: The rank of each who is in a line, from 1, and the last rank of each who has dropped out of one.
    """

    lines: dict[tuple[str, bool], tuple[tuple[str, ...], ...]] = field(default_factory=dict)
    ranks: dict[str, int] = field(default_factory=dict)

    def rank_of(self, one: Combatant) -> int:
        """A combatant's rank, counting from 1; 0 for one who has no place in a line."""
        rank, line = self.ranks.get(one.id, 0), self.lines.get((one.side, one.behind), ())
        return rank if 0 < rank <= len(line) and one.id in line[rank - 1] else 0


class Award(Record):
    """What an end gave and what for, so that ending again can restate it. `treasure` is in copper.

    Attributes:
        foes: All of them as they then stood, and then as they did at each end that it restates.
        counting: The fates that counted besides defeat.
    """

    awards: dict[str, int] = field(default_factory=dict)
    gold: dict[str, int] = field(default_factory=dict)
    treasure: int = 0
    foes: tuple[Combatant, ...] = ()
    counting: tuple[str, ...] = ()
    bonus: int = 0
    copper: dict[str, int] = field(default_factory=dict)


class Find(Record):
    """A piece of treasure. The `worth` of it all is in the edition's copper pieces. A wand's count `is_charges`.

    One that `is_unfound` stays in the room when the fight ends, until the DM hands it over.
    """

    what: str
    count: int = 1
    worth: int = 0
    is_charges: bool = False
    is_unfound: bool = False


class RoomAside(Record):
    """A room as the party left it, while wandering monsters are met outside. The fields are as in `Fight`.

    It `is_played` if its own fight had ended. `comrades` are the ids of those of the party who are still in it.
    """

    foes: tuple[Combatant, ...]
    in_room: tuple[Find, ...]
    distance: int
    asked: tuple[str, ...]
    is_played: bool
    comrades: tuple[str, ...]


class Fight(Record):
    """The whole state of a fight at one moment.

    Attributes:
        issued: Every id given out, with the kind of creature that it went to ("" for a character).
        seen: Each id with the name that the players saw it under, in the order they saw it.
        dice: This round's initiative, by side or by id.
        queue: The slots not yet done, the current one first. Some of their owners may be unable to act.
        spent: Attacks made this round, by id.
        allowed: The most attacks that each can make this round, given those that it has begun with.
        falling: Those struck down in a tie, who still get their action.
        surprise: The open round is a surprise round. `had_surprise` says that this encounter has had one.
        asked: The keys of the morale checks called for so far.
        party: The saved party that this fight reports to.
        enlisted: That party's characters as they were when the party and this fight last agreed.
        party_settings: That party's settings at the same moment; None if the fight has never had them.
        chosen_settings: The names of the settings that the DM has given for this fight, which a party's do not replace.
        awards: The XP that ending the fight gave, by id.
        distance: The feet between the lines; 0 once they have met.
        withdrawn: The side that has just backed out of the melee, and may be followed.
        chargers: Those who are charging this round.
        tables: Its own copy of the numbers that folding reads.
        departed: The members who have been removed, by id. What happened to them still goes to their party.
        handovers: What it has given to parties, apart from the end that it now stands at.
        tied_at: The entry that last tied it or brought it up to date, and `tied_afresh` whether that was `afresh`.
        replacing: The keys of the newcomers who take a member's place.
        timed_round: The round up to which the party's clock has counted this fight.
        treasure: The worth of what has been found and not yet shared, in copper pieces.
        shares: The gold that has been shared out, by id.
        settled: The foes of an earlier encounter in this fight, who give no more XP.
        kept_up: Those who may have a condition that another keeps up.
        in_room: Treasure that nobody has yet.
        offer: The wandering monsters that the DM has yet to bring in or decline.
        bygone: The wanderers of encounters that are over. `earlier_rounds` were fought before the count began again.
        inherited: For a copy that is not tied yet, the fight as its original left it.
    """

    rules: Rules
    combatants: dict[str, Combatant] = field(default_factory=dict)
    issued: dict[str, str] = field(default_factory=dict)
    seen: tuple[tuple[str, str], ...] = ()
    round: int = 0
    dice: dict[str, int] = field(default_factory=dict)
    queue: tuple[Slot, ...] = ()
    done: tuple[Slot, ...] = ()
    spent: dict[str, int] = field(default_factory=dict)
    falling: tuple[str, ...] = ()
    surprise: bool = False
    had_surprise: bool = False
    prompts: tuple[Prompt, ...] = ()
    asked: tuple[str, ...] = ()
    party: str = ""
    party_settings: dict[str, str] | None = None
    chosen_settings: tuple[str, ...] = ()
    enlisted: tuple[Combatant, ...] = ()
    ended: bool = False
    awards: dict[str, int] = field(default_factory=dict)
    allowed: dict[str, int] = field(default_factory=dict)
    formation: Formation = field(default_factory=Formation)
    distance: int = 0
    chargers: tuple[str, ...] = ()
    tables: ReplayTables = field(default_factory=format_1_tables)
    departed: dict[str, Combatant] = field(default_factory=dict)
    handovers: tuple[Handover, ...] = ()
    tied_at: int = 0
    replacing: tuple[str, ...] = ()
    timed_round: int | None = None
    treasure: int = 0
    shares: dict[str, int] = field(default_factory=dict)
    last_end: Award | None = None
    settled: tuple[str, ...] = ()
    tied_afresh: bool = False
    kept_up: tuple[str, ...] = ()
    in_room: tuple[Find, ...] = ()
    inherited: "Fight | None" = None
    withdrawn: str = ""
    offer: Offer | None = None
    wait_left: WaitLeft | None = None
    aside: RoomAside | None = None
    bygone: tuple[Combatant, ...] = ()
    earlier_rounds: int = 0

    @property
    def foes_since_end(self) -> list[Combatant]:
        """The foes who have joined since the fight was last ended; none if it never was."""
        earlier = {c.id for c in self.last_end.foes} if self.last_end else self.combatants
        return [c for c in self.foes if c.id not in earlier]

    @property
    def edition_tables(self) -> EditionTables:
        return self.tables.of(self.rules.edition)

    @property
    def has_positions(self) -> bool:
        """Whether anyone can be out of anyone's reach."""
        return bool(self.rules.abreast or self.distance)

    def gets_turn(self, who: str) -> bool:
        return self.combatants[who].can_act or who in self.falling

    @property
    def slot(self) -> Slot | None:
        """The current slot."""
        for slot in self.queue:
            if self.combatants[slot.who].can_act or slot.who in self.falling:
                return slot
        return None

    def next_slot_of(self, who: str) -> Slot | None:
        for slot in self.queue:
            if slot.who == who:
                return slot
        return None

    @property
    def slot_in_sight(self) -> Slot | None:
        """The slot that the players take to be current."""
        return next((s for s in self.queue if self.gets_turn(s.who) and not self.combatants[s.who].hidden), None)

    @property
    def current(self) -> str | None:
        return slot.who if (slot := self.slot) else None

    @property
    def waiting(self) -> list[str]:
        """Who has yet to act this round, the current one first."""
        return list(dict.fromkeys(slot.who for slot in self.queue if self.gets_turn(slot.who)))

    @property
    def sides(self) -> list[str]:
        return list(dict.fromkeys([PARTY, FOES, *map(attrgetter("side"), self.combatants.values())]))

    @property
    def characters(self) -> list[Combatant]:
        """The party's player characters and henchmen."""
        return [c for c in self.combatants.values() if c.side == PARTY and c.sheet.is_played]

    @property
    def members(self) -> list[Combatant]:
        """The characters, even one whom a charm has turned against the rest, and the allies who travel with them."""
        return [
            c
            for c in self.combatants.values()
            if (c.side == PARTY and (c.sheet.is_played or c.is_ally)) or (c.came_with == PARTY and c.sheet.is_played)
        ]

    @property
    def foes(self) -> list[Combatant]:
        """Those whom the party can win XP for: all who came against it, whichever side they are on now."""
        return [c for c in self.combatants.values() if (c.came_with or c.side) != PARTY]

    @property
    def everyone(self) -> list[Combatant]:
        """The combatants, and the members who have been removed."""
        return [*self.combatants.values(), *(c for who, c in self.departed.items() if who not in self.combatants)]

    def opponents(self, of: Combatant) -> list[Combatant]:
        """The combatants whom this one could be expected to attack."""
        others = self.combatants.values()
        return [c for c in others if c.status == "up" and c.side != of.side and c.in_reach and not c.hidden]

    def having(self, combatant: Combatant) -> "Fight":
        """The fight with this combatant as it now is. Its typed armor class follows gear that comes or goes."""
        was = self.combatants.get(combatant.id, combatant)
        if was.sheet is not combatant.sheet and self.tables.typed_ac_follows_gear:
            combatant = replace(combatant, sheet=following_gear(was.sheet, combatant.sheet))
        return replace(self, combatants={**self.combatants, combatant.id: combatant})
