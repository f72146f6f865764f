"""A fight as a page of Markdown."""

import re
from typing import Any

from engine.fight.journal import Journal
from engine.plain_text.chronicle import Chronicle
from engine.views.audience import THE_DM, Audience
from engine.views.board import board
from engine.views.export import state_text
from engine.views.summary import summary
from engine.views.whole_names import whole_names, with_whole_names


def as_markdown(name: str, journal: Journal, audience: Audience = THE_DM) -> str:
    """The log, and how everyone stands at the end of it."""
    fight = journal.fight
    title = "The fight" if audience.players else literal(name)
    rules = fight.rules.book.title if audience.players else fight.rules.description
    lines = [f"# {title}", "", f"{rules}. {'In the open' if fight.rules.space == 'open' else 'In a dungeon'}.", ""]
    if fight.rules.house_rules and not audience.players:
        lines += ["An asterisk marks a step that comes from a house rule.", ""]
    for passage in Chronicle(audience, is_for_reading=True).passages(journal):
        nested = False
        for line in passage.lines:
            if line.parts[0].tone == "round":
                lines += ["", f"## {literal(str(line))}", ""]
                nested = False
            elif not (line.minor and len(passage.lines) == 1):
                number = f" *({passage.entry})*" if passage.entry and not nested else ""
                lines.append(f"{'  -' if nested else '-'} {literal(str(line))}{number}")
                nested = True
    view = board(fight, audience)
    lines += [
        "",
        "## Combatants",
        "",
        *table(("Id", "Name", "Side", "State"), [(r.id, r.name, r.side, state_text(r)) for r in view.rows]),
    ]
    if not audience.players:
        party, names = summary(journal).party, whole_names((one.id, one.name) for one in fight.characters)
        header: tuple[str, ...] = ("Who", "Hits", "Dealt", "Taken", "XP")
        deeds = [
            [with_whole_names(d.who, names), f"{d.hits} of {d.attacks}", str(d.dealt), str(d.taken), f"{d.xp:,}"]
            for d in party
        ]
        if any(d.cast for d in party):
            header, deeds = (*header, "Cast"), [[*row, str(d.cast)] for row, d in zip(deeds, party, strict=True)]
        lines += ["", "## Summary", "", *table(header, deeds)]
    return re.sub("\n{3,}", "\n\n", "\n".join(lines)) + "\n"


def table(header: tuple[str, ...], rows: list[Any]) -> list[str]:
    first, *others = (f"| {' | '.join(map(literal, row))} |" for row in (header, *rows))
    return [first, "|" + " --- |" * len(header), *others]


def literal(text: str) -> str:
    """Text with nothing left in it that Markdown would act on: markup, HTML, a link, or the start of a list."""
    text = re.sub(r"[\\`*_\[\]<>|~#&$@]|:(?=//)|(?<=www)\.", r"\\\g<0>", text)
    return re.sub(r"^([0-9]*)([-+.)=])", r"\1\\\2", text)
