"""All that a player is sent, besides the players' log. It is plain data, built from what the player may know."""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.commands import player_limits as limits
from engine.commands.name_lookup import NameLookup
from engine.commands.permissions import DM_ENTERS_ALL, Sender, character_of
from engine.commands.player_library import spells_known
from engine.creatures.combatant import Combatant
from engine.creatures.looks import as_seen
from engine.fight.state import PARTY, Fight
from engine.magic.spells import NO_OWN_SPELLS, OwnSpells
from engine.procedures.magic import unaimed_spell
from engine.records import Record
from engine.views.audience import Audience, Sight
from engine.views.board import Board, board
from engine.views.details import own_sheet_facts
from engine.views.player_actions import AttackAction, CastAction, PlayerAction
from engine.views.player_attacks import aimed_attack, attack_actions
from engine.views.player_magic import cast_action
from engine.views.player_maneuvers import PASS, other_actions, owed_action
from engine.views.player_moment import OWED, Moment, moment_of
from engine.views.prompts import spell_due


class PlayerView(Record):
    """All that one player is shown of a fight, besides the log.

    Attributes:
        label: The player's character as the board has it. Someone who only watches has none, and no sheet or actions.
        may_act: The DM lets players act, and `typed_dice` lets them type what their own dice show.
        sheet: The character's sheet, as labelled lines.
        actions: Those that the character has at all just now, each under a name of its own. What is owed comes first.
    """

    board: Board
    moment: Moment
    label: str = ""
    has_turn: bool = False
    may_act: bool = False
    typed_dice: bool = False
    sheet: tuple[tuple[str, str], ...] = ()
    actions: tuple[PlayerAction, ...] = ()

    def named(self, name: str, at: str | None = None) -> PlayerAction | None:
        """The action with this name. It offers the combatant `at` as its target, if it can be aimed at that one."""
        action = next((action for action in self.actions if action.name == name), None)
        return action and (self._aimed(action, at or "") or action)

    def calls(self) -> set[object]:
        """What the table is waiting on this player for. A new one is worth a bell."""
        turn = {(self.board.round, self.board.surprise)} if self.has_turn else set()
        return {*turn, *((action.name, action.hint) for action in self.actions if action.name in OWED)}

    def actions_on(self, label: str) -> list[PlayerAction]:
        """The actions that can be aimed at a combatant, each with that one as its target."""
        return [aimed for action in self.actions if (aimed := self._aimed(action, label))]

    def _aimed(self, action: PlayerAction, label: str) -> PlayerAction | None:
        if isinstance(action, AttackAction):
            return aimed_attack(action, label) if label in action.targets else None
        if isinstance(action, CastAction):
            # Magic for a group keeps its targets, and so does a spell that is due.
            sides = {row.id: row.side == PARTY for row in self.board.rows if row.status in ("up", "down")}
            fits = [len(one.targets) == 1 and sides.get(one.targets[0]) == sides.get(label) for one in action.options]
            fits[: action.has_due] = [False] * action.has_due
            options = (
                replace(one, targets=(label,)) if fit else one for one, fit in zip(action.options, fits, strict=True)
            )
            return replace(action, options=tuple(options)) if label in sides and any(fits) else None
        if not any(label in field.choices for field in action.fields):
            return None
        return replace(action, fields=tuple(replace(one, usual=label) if one.choices else one for one in action.fields))

    def names(self) -> NameLookup:
        """Reads typed names and groups as labels on the board."""
        rows = {row.id: row for row in self.board.rows}
        lines = {line.side: line.ranks for line in self.board.lines if not line.behind}
        named = {label: row.name for label, row in rows.items()}
        return NameLookup(rows, {label: label for label in rows}, named, lines if self.board.lines else None)


def audience_of(fight: Fight, player: str | None) -> Audience:
    """The audience for the log of the player with this name."""
    own = character_of(fight, player) if player else None
    return Audience(players=True, character=own.id if own else "")


def player_view(fight: Fight, sender: Sender, own_spells: OwnSpells = NO_OWN_SPELLS) -> PlayerView:
    audience = audience_of(fight, sender.player)
    if (own := fight.combatants.get(audience.character)) and own.sheet.unidentified:
        fight = fight.having(as_seen(own))
    sight = Sight(fight, audience.character)
    fight = sight.now
    seen, own = board(fight, audience), fight.combatants.get(audience.character)
    if own is None:
        return PlayerView(seen, moment_of(seen))
    actions = tuple(_actions(sight, own, seen, spells_known(fight, own, own_spells), sender.typed_dice))
    if not sender.may_act:
        actions = tuple(map(_barred, actions))
    has_turn = limits.has_turn(fight, own.id)
    moment = moment_of(seen, actions, has_turn, spell_due(fight, own.id))
    sheet = tuple(own_sheet_facts(fight, own))
    return PlayerView(seen, moment, sight.label(own), has_turn, sender.may_act, sender.typed_dice, sheet, actions)


def _actions(
    sight: Sight, own: Combatant, seen: Board, own_spells: OwnSpells, typed_dice: bool
) -> Iterator[PlayerAction]:
    fight, cast = sight.now, cast_action(sight, own, seen, own_spells, typed_dice)
    if owed := owed_action(sight, own, typed_dice):
        yield owed
    if asked := next((prompt for prompt in fight.prompts if prompt.kind == "spell" and prompt.who == own.id), None):
        hint = f"Name the targets of your {asked.cause}"
        yield replace(cast, name="aim", title="Targets", about=f"{hint}.", hint=hint, why_not="")
    yield from attack_actions(sight, own, seen, typed_dice)
    yield cast
    yield from other_actions(fight, own, typed_dice)
    ending: PlayerAction = PASS
    if spell := spell_due(fight, own.id):
        ending = cast if unaimed_spell(fight, own.id, own_spells) else PASS
        ending = replace(ending, name="done", title=f"Cast {spell}", about=f"Cast your {spell}, and end your turn.")
    yield replace(ending, why_not=limits.why_no_turn(fight, own))


def _barred(action: PlayerAction) -> PlayerAction:
    if isinstance(action, CastAction):
        action = replace(action, options=tuple(replace(one, why_not=DM_ENTERS_ALL) for one in action.options))
    return replace(action, why_not=DM_ENTERS_ALL)
