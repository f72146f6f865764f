"""What a player may do with each verb that is open to players."""

import re
from collections.abc import Callable

from engine.commands.magic_names import DEEDS, as_a_throw, item_meant, spell_declared
from engine.commands.name_lookup import NameLookup
from engine.creatures.casters import slot_for, spell_for, spell_slots
from engine.creatures.combatant import Combatant
from engine.creatures.own_items import item_on
from engine.creatures.supplies import count_of
from engine.fight.attack_options import AttackOption, option_in_use
from engine.fight.attack_rates import attacks_left
from engine.fight.events import Targeted, Wielded
from engine.fight.fold import apply
from engine.fight.journal import Command
from engine.fight.order import is_spent
from engine.fight.state import Fight, Prompt
from engine.fight.supply_options import all_options, number_left, option_meant
from engine.library import Library
from engine.lookup import listed
from engine.magic.spells import Spell
from engine.procedures.grappling import GRAPPLING
from engine.procedures.magic import declared_spell, spell_prompt
from engine.procedures.reach import is_out_of_ammo, why_out_of_reach
from engine.procedures.tactics import why_cannot_attack, why_cannot_cast
from engine.records import Record
from engine.refusal import OpenRefusal, yes_or_no
from engine.weapons.ammunition import in_plural
from engine.weapons.weapon import Weapon

_NO_ATTACK_LEFT = "You have no attack left this round."


class PlayerUse(Record):
    """How a player may use one verb.

    Attributes:
        fields: The only ones that a player may give.
        check: Refuses, or returns the command in the DM's terms. It gets the player's character, and `who` is its id.
    """

    fields: tuple[str, ...]
    check: Callable[[Fight, Combatant, dict[str, str], Library], Command]


def has_turn(fight: Fight, who: str) -> bool:
    """Whether a character may act now, going by the order that the players can see."""
    now = fight.slot_in_sight
    own = next((slot for slot in fight.queue if slot.who == who), None)
    return own is not None and fight.gets_turn(who) and (now is None or now is own or own.phase <= now.phase)


def why_no_turn(fight: Fight, character: Combatant) -> str:
    """Why a character cannot act yet.

    Like each `why_no` function, it gives a sentence that the player may read, or nothing if they may go ahead.
    """
    return "" if has_turn(fight, character.id) else "It is not your turn."


def why_no_attack(fight: Fight, character: Combatant) -> str:
    if why := why_no_turn(fight, character) or _save_owed(fight, character):
        return why
    if why_cannot_attack(fight, character.id):  # That reason may name a secret condition.
        return "You cannot attack now."
    if character.has(GRAPPLING):
        return "Let go before you attack. That takes no turn."
    return _NO_ATTACK_LEFT if is_spent(fight, character.id) or not attacks_left(fight, character.id) else ""


def why_no_declaration(fight: Fight, character: Combatant) -> str:
    if fight.slot_in_sight and not has_turn(fight, character.id):
        return "Declare before initiative, or on your turn."
    return _spell_lost(fight, character) or ("" if character.can_act else "You cannot act now.")


def why_no_spell(fight: Fight, character: Combatant) -> str:
    return "You cannot cast now." if why_cannot_cast(fight, character.id) else _spell_lost(fight, character)


def why_no_action(fight: Fight, character: Combatant, is_help: bool) -> str:
    """What stops a spell or an item being used now. Help can be given between rounds too."""
    if why := _save_owed(fight, character):
        return why
    if is_help and fight.slot_in_sight is None and character.can_act:
        return ""
    return why_no_turn(fight, character) or ("You have acted this round." if fight.spent.get(character.id) else "")


def die_owed(fight: Fight, character: Combatant) -> Prompt | None:
    """The first saving throw or free attack that is asked of a character."""
    return next((p for p in fight.prompts if p.kind in ("save", "attack") and p.who == character.id), None)


def _save_owed(fight: Fight, character: Combatant) -> str:
    is_owed = any(prompt.kind == "save" and prompt.who == character.id for prompt in fight.prompts)
    return "Make your saving throw first." if is_owed else ""


def _spell_lost(fight: Fight, character: Combatant) -> str:
    is_lost = character.declared and character.declared.lost and fight.slot_in_sight
    return "Your spell is lost for this round." if is_lost else ""


def _refuse_if(why: str) -> None:
    if why:
        raise OpenRefusal(why)


def end_own_turn(fight: Fight, character: Combatant, fields: dict[str, str], library: Library) -> Command:
    _refuse_if(why_no_turn(fight, character))
    return Command("done", fields)


def at_any_time(verb: str, fight: Fight, character: Combatant, fields: dict[str, str], library: Library) -> Command:
    return Command(verb, fields)


def make_own_save(fight: Fight, character: Combatant, fields: dict[str, str], library: Library) -> Command:
    """The command that answers the saving throw which a character owes. A free attack is answered the same way."""
    prompt = die_owed(fight, character)
    if prompt is None:
        raise OpenRefusal("No saving throw is asked of you.")
    return Command("answer", fields | {"prompt": prompt.key})


def declare_in_time(fight: Fight, character: Combatant, fields: dict[str, str], library: Library) -> Command:
    _refuse_if(why_no_declaration(fight, character))
    edition = fight.rules.edition
    if spell := spell_declared(character, fields, edition, library.spells(edition)):
        _check_has_spell(fight, character, spell)
        fields = _aimed(fight, character, fields)
    elif fields.get("at"):
        fields["what"] += f" at {fields.pop('at').replace(',', ' ')}"
    elif character.sheet.spells and fields.get("what") and not re.match(rf"(?:{DEEDS})\b", fields["what"].lower()):
        fields["spell"] = "no"
    return Command("declare", fields)


def cast_own_spell(fight: Fight, character: Combatant, fields: dict[str, str], library: Library) -> Command:
    edition = fight.rules.edition
    spell = spell_for(character.sheet, fields.get("what", ""), edition, library.spells(edition))
    aimed = _aimed(fight, character, fields)
    for target in (fight.combatants[who] for who in aimed.get("at", "").split(",") if who and spell.power.touch):
        if why := why_out_of_reach(fight, character, Weapon("hand"), target):
            raise OpenRefusal(f"You cannot touch that one: {why}.")
    if not spell_prompt(fight, character.id, spell):
        if spell == declared_spell(fight, character.id, library.spells(edition)):  # The DM may have allowed it.
            _refuse_if(why_no_spell(fight, character))
        else:
            _check_has_spell(fight, character, spell)
        _refuse_if(why_no_action(fight, character, spell.power.is_friendly))
    return Command("cast", aimed)


def use_own_item(fight: Fight, character: Combatant, fields: dict[str, str], library: Library) -> Command:
    if throw := as_a_throw(character, fields):
        return attack_a_foe(fight, character, throw, library)
    edition, name = fight.rules.edition, item_meant(character, fields.get("what", ""))
    if not count_of(character.sheet.items, name):
        raise OpenRefusal(f"You have no {name}.")
    item = item_on(character.sheet, name, edition, library.spells(edition))
    _refuse_if(why_no_action(fight, character, item.power.is_friendly))
    return Command("use", _aimed(fight, character, fields))


def _check_has_spell(fight: Fight, character: Combatant, spell: Spell) -> None:
    """Refuse a spell that the character cannot cast now.

    With no list, a player has any spell that the character's class and level allow.
    """
    edition, sheet = fight.rules.edition, character.sheet
    _refuse_if(why_no_spell(fight, character))
    if sheet.spells and not slot_for(character, spell, edition):
        raise OpenRefusal(f"You have no {spell.name} memorized.")
    slots = spell_slots(sheet, edition)
    levels = len(slots.get(spell.list or next(iter(slots), ""), ()))
    if not sheet.spells and (spell.level > levels or spell.is_borrowed):
        raise OpenRefusal(f"You cannot cast {spell.name}.")


def _aimed(fight: Fight, character: Combatant, fields: dict[str, str]) -> dict[str, str]:
    """The fields with ids in place of the players' labels.

    A typed roll must not tell the player how strong the targets are.
    """
    if fields.get("at"):
        names = NameLookup.of_players(fight, character.id)
        targets = names.several(fields["at"], by=character.id)
        if gone := [names.labelled[who] for who in targets if fight.combatants[who].status == "fled"]:
            raise OpenRefusal(f"{gone[0]} is no longer here.")
        fields["at"] = ",".join(targets)
    return fields | {"blind": "yes"} if fields.get("roll") else fields


def _own_option(fight: Fight, character: Combatant, typed: str) -> AttackOption:
    """The attack option that a player names, which has to be on their sheet."""
    option, carried = option_meant(character, typed, fight.rules.edition), all_options(character, fight.rules.edition)
    if option is None or (option not in carried and number_left(character, option) is None):
        raise OpenRefusal(f"You carry no such weapon. Choose from {listed(one.name for one in carried)}.")
    return option


def attack_a_foe(fight: Fight, character: Combatant, fields: dict[str, str], library: Library) -> Command:
    _refuse_if(why_no_turn(fight, character) or _save_owed(fight, character))
    names = NameLookup.of_players(fight, character.id)
    if not fields.get("target"):
        raise OpenRefusal("Name a target.")
    target = fight.combatants[names.one(fields["target"])]
    if target.side == character.side or target.status in ("dead", "fled"):
        raise OpenRefusal(f"You cannot attack {names.labelled[target.id]}. Choose a foe who is still here.")
    # A weapon or a target that allows more attacks does not reopen a turn that is used up.
    ready = apply(fight, Targeted(character.id, target.id))
    in_use = option_in_use(character)
    if fields.get("with"):
        in_use = _own_option(fight, character, fields["with"])
        fields["with"] = in_use.name
        if not in_use.is_flask:
            ready = apply(ready, Wielded(character.id, in_use.launcher or in_use.name))
    if in_use and is_out_of_ammo(character, in_use):
        what = in_use.name if in_use.is_flask else in_plural(in_use.parts[0].ammunition)
        raise OpenRefusal(f"You have no {what} left. Choose another weapon.")
    if in_use and (
        why := why_out_of_reach(
            fight,
            character,
            in_use.parts[0],
            target,
            bool(fields.get("thrown")) and yes_or_no(fields["thrown"], "thrown"),
        )
    ):
        raise OpenRefusal(f"You cannot reach {names.labelled[target.id]} with that: {why}.")
    if is_spent(fight, character.id) or not attacks_left(ready, character.id):
        raise OpenRefusal(_NO_ATTACK_LEFT)
    return Command("attack", fields | {"target": target.id})
