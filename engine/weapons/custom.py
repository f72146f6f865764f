"""A DM's own weapon, read from words and put back into them."""

from collections.abc import Mapping
from typing import get_args

from msgspec.structs import replace

from engine.dice import Dice
from engine.lookup import choose
from engine.refusal import Refusal, checked_text, whole_number, yes_or_no
from engine.weapons.armory import parse_weapon
from engine.weapons.weapon import Material, Weapon, WeaponClass, WeaponTrait, enchantments

# What each field is, and its choices. A blank, or the first choice, leaves it as the weapon that it is made like.
WEAPON_FIELDS: dict[str, tuple[str, tuple[str, ...]]] = {
    "name": ("Name", ()),
    "like": ("Made like, a weapon from the table", ()),
    "class": ("Class", ("usual", *get_args(WeaponClass))),
    "material": ("Material", ("usual", *get_args(Material))),
    "plus": ("Plus", ()),
    "bane": ("Bane, or another enchantment", ("usual", *enchantments())),
    "two_hander": ("True two-hander", ("usual", "no", "yes")),
    "damage": ("Damage, in place of the weapon table's", ()),
    "damage_large": ("Against large, if that differs", ()),
}


def own_weapon(fields: Mapping[str, str]) -> Weapon:
    given = {name: text for name, text in fields.items() if text not in ("", "usual")}
    name = checked_text(given.get("name", ""), "A weapon's name")
    if not name or "like" not in given or {",", ";"} & set(name):
        raise Refusal("A weapon needs a name without commas, and a weapon that it is made like, such as long sword.")
    like = parse_weapon(given["like"])
    traits: dict[WeaponTrait, bool] = dict.fromkeys(like.traits, True)
    if "two_hander" in given:
        traits["two-hander"] = yes_or_no(given["two_hander"], "True two-hander")
    if "damage" in given or "damage_large" in given:
        traits["own-dice"] = True
        dice = str(Dice.parse(given.get("damage") or like.adnd))
        like = replace(like, adnd=dice, adnd_large=str(Dice.parse(given.get("damage_large", dice))))
    return replace(
        like,
        name=name,
        kind=choose(given.get("class", like.kind), get_args(WeaponClass), "weapon class"),
        material=choose(given.get("material", like.material), get_args(Material), "material"),
        plus=whole_number(given.get("plus", str(like.plus)), "A weapon's plus", -9, 9),
        enchantment=choose(given["bane"], enchantments(), "enchantment") if "bane" in given else like.enchantment,
        traits=tuple(trait for trait, held in traits.items() if held),
    )


def weapon_words(weapon: Weapon) -> dict[str, str]:
    has_own_dice = "own-dice" in weapon.traits
    return {
        "name": weapon.name,
        "like": weapon.base,
        "class": weapon.kind,
        "material": weapon.material,
        "plus": str(weapon.plus),
        "bane": weapon.enchantment or "usual",
        "two_hander": "yes" if "two-hander" in weapon.traits else "no",
        "damage": weapon.adnd * has_own_dice,
        "damage_large": weapon.adnd_large * has_own_dice,
    }
