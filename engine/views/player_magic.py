"""A player's spells and items with their targets, worked out from the players' board and their own character."""

from functools import lru_cache

from msgspec.structs import replace

from engine.commands.player_limits import why_no_action, why_no_declaration, why_no_spell
from engine.creatures.combatant import Combatant, Status
from engine.creatures.sheet import Sheet
from engine.fight.state import Fight, Formation
from engine.magic.spells import OwnSpells, Spell
from engine.procedures.magic import spell_in_hand, spell_prompt
from engine.rules import Rules
from engine.views.audience import Sight
from engine.views.board import BattleLine, Board
from engine.views.magic_preview import MagicOption, in_general, own_dice, own_magic
from engine.views.offered_targets import offered_targets
from engine.views.player_actions import CastAction, OwnMagic

_ANYONE = Sheet("")
_CAST = CastAction((), False, name="cast", title="Cast", about="Cast one of your spells, or use an item.")
_USE = replace(_CAST, title="Use item", about="Use one of your items.")
# A row's label, side and status, whether it has come from behind, and whether it is the most hurt of the party.
_Glance = tuple[str, str, Status, bool, bool]
_Described = tuple[tuple[MagicOption, OwnMagic], ...]


def cast_action(sight: Sight, own: Combatant, seen: Board, own_spells: OwnSpells, typed_dice: bool) -> CastAction:
    """The player's action of casting, with each spell and item that is left."""
    fight, due = sight.now, spell_in_hand(sight.now, own.id, own_spells)
    caster = Combatant(sight.label(own), own.sheet, own.side, spent_spells=own.spent_spells)
    described = _described(caster, fight.rules, tuple(own_spells.spells.items()), due)
    if not described:
        return replace(_CAST, why_not="You have no spell or item left.")
    caster = replace(caster, target=sight.label(fight.combatants.get(own.target)))
    aimed = _aimed(described, caster, fight.rules, _glances(seen), seen.lines)
    no_spell, no_declaration = why_no_spell(fight, own), why_no_declaration(fight, own)
    no_action = {is_help: why_no_action(fight, own, is_help) for is_help in (True, False)}
    options = []
    for at, (option, shown) in enumerate(aimed):
        is_spell, is_due = option.kind == "spell", bool(due and not at)
        declares = is_spell and not (seen.waiting or option.power.is_friendly or is_due)
        why_not = (no_spell if is_spell else "") or (
            no_declaration if declares else no_action[option.power.is_friendly]
        )
        if due and is_due:
            named = (sight.label(fight.combatants.get(who)) for who in (own.declared.targets if own.declared else ()))
            shown = replace(shown, targets=tuple(filter(None, named)) or shown.targets)
            why_not = "" if spell_prompt(fight, own.id, due) else why_not
        options.append(replace(shown, dice=shown.dice if typed_dice else "", declares=declares, why_not=why_not))
    action = _CAST if any(one.kind == "spell" for one in options) else _USE
    why_not = options[0].why_not if all(one.why_not for one in options) else ""
    return replace(action, options=tuple(options), has_due=bool(due), why_not=why_not)


def _glances(seen: Board) -> tuple[_Glance, ...]:
    """The parts of the board's rows that targets are chosen by.

    With no more than that, most changes to a fight leave the choice as it was.
    """
    hurt = (row for row in seen.rows if row.hp is not None and row.left < 1 and row.status in ("up", "down"))
    most_hurt = min(hurt, key=lambda row: (row.hp or 0) / (row.max_hp or 1), default=None)
    return tuple((row.id, row.side, row.status, row.behind, row is most_hurt) for row in seen.rows)


@lru_cache(maxsize=16)
def _described(
    caster: Combatant, rules: Rules, own_spells: tuple[tuple[str, Spell], ...], due: Spell | None
) -> _Described:
    def shown(option: MagicOption) -> OwnMagic:
        outlook, dice = in_general(caster, option, rules), own_dice(Fight(rules), caster, option, ())
        power = option.power
        is_for_one = power.aims in ("self", "friend", "foe") and (power.most or power.missiles) in ("", "1")
        return OwnMagic(option.name, option.kind, option.left, outlook, (), dice, False, "", is_for_one)

    options = map(_if_unknown, own_magic(caster, rules.edition, OwnSpells(dict(own_spells)), due))
    return tuple((option, shown(option)) for option in options if option.kind != "power")


def _if_unknown(option: MagicOption) -> MagicOption:
    """A wand or scroll that is known only by its looks is offered at a foe, and a wand with no count of charges."""
    kind = option.name.rpartition(" ")[2]
    if option.kind != "item" or option.power.effects or kind not in ("wand", "staff", "rod", "scroll"):
        return option
    return replace(option, power=replace(option.power, aims="foe"), left=option.left if kind == "scroll" else None)


@lru_cache(maxsize=16)
def _aimed(
    described: _Described, caster: Combatant, rules: Rules, glances: tuple[_Glance, ...], lines: tuple[BattleLine, ...]
) -> _Described:
    """Each with its targets. Creatures of no kind stand in for the real ones, whose natures are the DM's secret."""
    stand_ins = [
        Combatant(label, _ANYONE, side, 1, 1 + is_most_hurt, status, behind=behind)
        for label, side, status, behind, is_most_hurt in glances
    ]
    ranks = {label: rank for line in lines for rank, labels in enumerate(line.ranks, 1) for label in labels}
    fight = Fight(rules, formation=Formation({(line.side, line.behind): line.ranks for line in lines}, ranks))
    return tuple(
        (option, replace(shown, targets=tuple(offered_targets(fight, caster, option, stand_ins))))
        for option, shown in described
    )
