"""What a player can do, as plain data. Combatants go by the players' labels.

A screen draws these, and hands what the player chose to `command_for` in player_commands.py. It needs no rule.
"""

from typing import Literal

from engine.records import Record
from engine.views.magic_preview import Magic


class ActionField(Record):
    """One thing that a player fills in for an action. Any may be left blank, and a blank die is rolled.

    Attributes:
        kind: What a "die" shows, a "target" from among `choices`, some "dice" to be rolled, or any "text".
        usual: What a blank stands for.
    """

    key: str
    label: str
    kind: Literal["die", "target", "dice", "text"]
    about: str = ""
    choices: tuple[str, ...] = ()
    usual: str = ""


class BaseAction(Record, tag=lambda name: name.removesuffix("Action").lower(), tag_field="action", kw_only=True):
    """Any action.

    Attributes:
        name: What tells it from the player's other actions, such as "attack" or "parry".
        about: What it does, in whole sentences.
        hint: The dice that it takes, in a few words.
        fields: What the player fills in. There are dice among them only if the DM allows typed ones.
        why_not: Empty if it can be taken now, and otherwise a sentence that says what stops it.
    """

    name: str
    title: str
    about: str = ""
    hint: str = ""
    fields: tuple[ActionField, ...] = ()
    why_not: str = ""


class PlainAction(BaseAction):
    """An action that needs no more than its `fields`, which go into a command with this verb."""

    verb: str


class Carried(Record):
    """One of the player's own weapons. What it would do to a foe is the DM's secret.

    Special ammunition and flasks are among them. `left` is the number of shots or throws, if that is counted.
    """

    name: str
    kind: str
    both_hands: bool
    has_two_grips: bool
    left: int | None = None
    dice: str = ""


class AttackAction(BaseAction):
    """Attack a foe. Besides its `fields`, the player chooses a "target", a weapon to attack "with", and its "grip".

    Attributes:
        targets: Each foe who can be attacked, those who are up first, with the weapon to offer; "" if none reaches.
        usual: The target to offer.
    """

    weapons: tuple[Carried, ...]
    in_hand: str
    targets: dict[str, str]
    usual: str


class OwnMagic(Magic):
    """One of the player's own spells or items.

    Attributes:
        outlook: What it does to anyone.
        targets: Those to offer.
        dice: Its own dice, if it has any and the player may type them.
        declares: It is declared now, and cast on the caster's turn.
        why_not: As for an action.
        is_for_one: It takes one target, and no more.
    """

    outlook: str
    targets: tuple[str, ...]
    dice: str
    declares: bool
    why_not: str
    is_for_one: bool


class CastAction(BaseAction):
    """Cast a spell or use an item. The player chooses "what", whom it is "at", its "roll", and whether to "declare" it.

    With `has_due`, the first of the options has been declared or is waiting for its targets.
    """

    options: tuple[OwnMagic, ...]
    has_due: bool


PlayerAction = PlainAction | AttackAction | CastAction
