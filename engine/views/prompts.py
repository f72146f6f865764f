"""The rolls that the table owes, in words."""

from engine.creatures.classes import hit_die
from engine.fight.state import Fight, Prompt
from engine.lookup import listed
from engine.records import Record
from engine.views.sentences import in_runs


class PromptText(Record):
    """A prompt as it is shown: `who` and `demand` make a sentence, and `hint` says what the die has to show."""

    who: str
    demand: str
    die: str
    hint: str


def spell_due(fight: Fight, who: str = "") -> str:
    """The spell that goes off when this one's turn ends, or the current one's; empty if there is none."""
    one = fight.combatants.get(who or fight.current or "")
    is_due = one and one.is_casting and one.id in fight.waiting
    return one.declared.what if is_due and one and one.declared and one.declared.round <= fight.round else ""


def prompts_in_order(fight: Fight) -> list[Prompt]:
    """The prompts as `answer` and `skip` take them: the oldest first, but dice before a spell's targets."""
    return sorted(fight.prompts, key=lambda prompt: prompt.kind == "spell")


def prompt_in_hand(fight: Fight, chosen: str | None) -> Prompt | None:
    """The prompt to ask about: the first of a `chosen` combatant's, or else the first of all."""
    prompts = prompts_in_order(fight)
    return next((prompt for prompt in prompts if prompt.who == chosen), prompts[0] if prompts else None)


def saves_owed(fight: Fight) -> str:
    """Who has yet to make a saving throw, as "Ann has yet to save vs poison"; empty if nobody has."""
    owed = [prompt for prompt in fight.prompts if prompt.kind == "save"]
    who, kinds = dict.fromkeys(p.who for p in owed), dict.fromkeys(p.against or "spell" for p in owed)
    return f"{in_runs(who)} {'have' if len(who) > 1 else 'has'} yet to save vs {listed(kinds, 'and')}" if owed else ""


def prompt_text(fight: Fight, prompt: Prompt) -> PromptText:
    # Most fights are opened with no question waiting, and their launch does without these rules.
    from engine.effects.saving_throws import save_face
    from engine.procedures.morale import morale_score

    edition = fight.rules.edition
    if prompt.kind == "morale":
        group = [fight.combatants[who] for who in prompt.group if who in fight.combatants]
        group = [c for c in group if c.in_reach] or group
        die, score = fight.rules.book.morale.die, morale_score(fight, group[0])
        who = in_runs(c.id for c in group)
        added = f"the roll {prompt.modifier:+} " if prompt.modifier else ""
        hint = f"{added}stands on {score} or less"
        return PromptText(who, f"must check morale: {prompt.cause}", die, hint)
    one = fight.combatants[prompt.who]
    if prompt.kind == "spell":
        return PromptText(
            one.id, f"must name the targets of {prompt.cause}", "", f'cast {one.id} "{prompt.cause}" at TARGETS'
        )
    if prompt.kind == "attack":
        return PromptText(one.id, f"has a free attack at {prompt.source}", "d20", "the d20, then the damage")
    if prompt.kind == "drain":
        die = str(hit_die(prompt.cause, edition))
        return PromptText(one.id, "must roll the lost hit die", die, "or =N for an exact number")
    against = prompt.against or "spell"
    face = save_face(fight, prompt)
    threat = f" ({prompt.power.name})" if prompt.power and prompt.power.name != against else ""
    halved = prompt.power.halved_damage if prompt.power else None
    damage = prompt.damage or (halved.dice if halved else "")
    demand = f"must save vs {against}{threat}" + (f" for half of {damage}" if damage else "")
    return PromptText(one.id, demand, "d20", f"saves on {face} or more")
