"""Words for a blow: the DM's, with its working, and the players', which give no rule away."""

from engine.attack.working import Outcome
from engine.creatures.sheet import Sheet
from engine.fight.events import Struck

_BLUNTED = ("one-point", "one-plus", "half", "halved", "haunt", "demilich-one")
_GLANCING = {
    ("stabbing", "skeletal"): "it skitters off the ribs",
    ("cleaving", "skeletal"): "chips fly, and the bones hold",
    ("stabbing", "corporeal"): "it sinks in, and the thing barely notices",
    ("crushing", "corporeal"): "it lands with a dull thud",
    ("stabbing", "noncorporeal"): "it meets almost nothing",
    ("cleaving", "noncorporeal"): "it parts like smoke, and closes again",
    ("crushing", "noncorporeal"): "it drags through something cold",
}


def verdict(outcome: Outcome, target: str) -> str:
    """ "hits S4 for 4"."""
    return {
        "miss": f"misses {target}",
        "entangled": f"entangles {target}",
        "none": f"hits {target} to no effect",
        "damage": f"hits {target} for {outcome.damage}",
    }[outcome.effect]


def working(outcome: Outcome) -> str:
    """The working on one line, without the damage that `verdict` gives."""
    brief = outcome.in_brief()
    return brief.removesuffix(f": {outcome.damage}").removesuffix(f"; {outcome.damage}") if outcome.hit else brief


def how_it_looks(blow: Struck, target: Sheet | None) -> str:
    """What the players see of a hit that did less than its dice. `target` is None for one in disguise."""
    if blow.outcome.effect == "none":
        return "it does nothing"
    if blow.outcome.effect == "damage" and any(step.code in _BLUNTED for step in blow.outcome.harm):
        return _GLANCING.get((blow.kind, target.undead if target else ""), "it does less than it should")
    return ""
