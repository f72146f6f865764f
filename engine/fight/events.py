"""What can happen in a fight. Events hold results as differences, and are the save format: see docs/architecture.md."""

from typing import Any, Literal

from msgspec import field

from engine.attack.working import Outcome
from engine.creatures.combatant import Combatant
from engine.creatures.conditions import Condition
from engine.fight.state import Prompt
from engine.records import Record
from engine.weapons.weapon import Weapon, WeaponClass


class Happening(Record, tag=str.lower, tag_field="is"):
    """Any event. In a save, `is` holds its class's name in lower case."""


class Personal(Happening):
    """An event that befalls one combatant. If a correction has taken that one out of the fight, nothing happens."""

    who: str


class Joined(Happening):
    """Newcomers who are all `like` this one, each with its own id, hit points and maximum."""

    like: Combatant
    members: tuple[tuple[str, int, int], ...]


class Reserved(Happening):
    """Ids that a corrected entry gave out, which stay taken."""

    ids: dict[str, str]


class RulesChanged(Happening):
    settings: dict[str, str]


class RoundBegan(Happening):
    dice: dict[str, int]


class Surprised(Happening):
    """The surprise dice, and the segments (under B/X, the round) that each side loses."""

    dice: dict[str, int]
    lost: dict[str, int]


class Asked(Happening):
    prompt: Prompt


class Answered(Happening):
    key: str
    skipped: bool = False


class Noted(Happening):
    """A note of the DM's, on a combatant or on the fight."""

    text: str
    who: str = ""


class Enlisted(Happening):
    """The fight is tied to a saved party, or to none."""

    party: str
    members: tuple[str, ...] = ()
    founded: bool = False


class Ended(Happening):
    """`earned` has (what for, how many, XP); `awards` has each character's share."""

    earned: tuple[tuple[str, int, int], ...]
    awards: dict[str, int]


class Removed(Personal):
    pass


class Edited(Personal):
    """New values for some attributes of the sheet, and the same in the DM's words."""

    changes: dict[str, Any]
    words: dict[str, str] = field(default_factory=dict)


class Adjusted(Personal):
    """The DM's word on hit points and XP. Unlike healing, it can raise the dead."""

    hp: int = 0
    max_hp: int = 0
    xp: int = 0
    vigor: str | None = None


class Hid(Personal):
    hidden: bool


class Disguised(Personal):
    alias: str


class Sided(Personal):
    side: str


class Aimed(Personal):
    target: str


class Wielded(Personal):
    """Takes up a weapon or routine by name. `weapon` is given if it is newly carried or differently gripped."""

    name: str
    weapon: Weapon | None = None


class Acted(Personal):
    """Makes one attack or routine or, if `wholly`, does something that takes the whole turn."""

    wholly: bool = False
    shot: bool = False


class Passed(Personal):
    pass


class Declared(Personal):
    what: str
    segments: int | None = None


class Struck(Personal):
    """One attack roll by `who`, and the damage that it did."""

    target: str
    weapon: str
    kind: WeaponClass
    outcome: Outcome
    element: str = ""


class Harmed(Personal):
    amount: int
    element: str = ""


class Healed(Personal):
    amount: int


class Slain(Personal):
    how: str = ""


class Fled(Personal):
    fled: bool = True


class Bound(Personal):
    pass


class Afflicted(Personal):
    condition: Condition
    rounds: int | None = None


class Cleared(Personal):
    name: str


class Faced(Personal):
    """Has met an aura, and need not face it again."""

    aura: str


class Spared(Personal):
    """Something did not touch it, for a reason that the DM is told."""

    what: str
    why: str


class Checked(Personal):
    """A saving throw, morale check, turning attempt or percent chance, with its working. `group` shared the roll."""

    kind: Literal["save", "morale", "turning", "chance"]
    against: str
    roll: int
    needed: int
    passed: bool
    modifier: int = 0
    ruled: bool = False
    group: tuple[str, ...] = ()


class Drained(Personal):
    """Loses a level of the class named or, with no name, a hit die."""

    name: str = ""


class Sapped(Personal):
    """Loses the hit points that a drained level had given."""

    amount: int


class Restored(Personal):
    """Regains the level that was drained last."""


class Aged(Personal):
    years: int


Event = (
    Joined
    | Reserved
    | RulesChanged
    | RoundBegan
    | Surprised
    | Asked
    | Answered
    | Noted
    | Enlisted
    | Ended
    | Removed
    | Edited
    | Adjusted
    | Hid
    | Disguised
    | Sided
    | Aimed
    | Wielded
    | Acted
    | Passed
    | Declared
    | Struck
    | Harmed
    | Healed
    | Slain
    | Fled
    | Bound
    | Afflicted
    | Cleared
    | Faced
    | Spared
    | Checked
    | Drained
    | Sapped
    | Restored
    | Aged
)
