"""The runs of numbers that cannot be rooms, whatever else the document has."""

import re
from itertools import pairwise

from saves.modules.rooms.lines import Line
from saves.modules.rooms.outline import Outline
from saves.modules.rooms.runs import Run, are_initials, step
from saves.modules.rooms.sections import CATALOG, LIST, MATTER, PLACE, label

_DICE = re.compile(r"(?i)\b(?:[0-9]?[dw](?:4|6|8|10|12|20|100)\b|d%|roll\b|die$|dice$)")
_ROOM_COLUMN = re.compile(r"(?i)\W*(?:room|area|location|key|hex|no\b|#|$)")
TERSE = 60
"""A list's item seldom has more characters than this, and a room seldom fewer."""


def is_list(run: Run, outline: Outline) -> bool:
    """Whether what stands over a run, or the run's own shape, shows it to be a list or a table of dice."""
    first, lines = run[0], outline.lines
    if sum(bool(MATTER.match(one.title.words)) for one in run) * 3 >= max(len(run), 3) and not first.style.heading:
        return outline.usual_size(run) < TERSE  # A contents page.
    if len(run) > 2 and all(re.search(r"[a-z] [0-9]{1,3}$", lines[one.at].words) for one in run):
        return outline.usual_size(run) < TERSE and not first.place.series
    over = outline.heading_over(first)
    if CATALOG.match(label(over)) and not 0 < first.style.heading <= over.heading:
        is_roomy = first.style.has_word and outline.usual_size(run) > 2 * TERSE
        return first.place.first <= 1 and not is_roomy and outline.first_at < first.at
    if first.style.heading or first.style.has_word or not first.at:
        return False
    above, size = lines[first.at - 1], outline.usual_size(run)
    if first.style.mark == "|":
        top = next((at for at in range(first.at, max(0, first.at - 100), -1) if not lines[at - 1].cells), 0)
        above = lines[top] if top < first.at else above
    if first.style.mark == "|" and above.cells:
        if _DICE.search(above.cells[0]) or re.match(r"(?i)\W*(?:level|hd|round|turn|day)\b", above.cells[0]):
            return True
        if above.cells[0].strip("*# ") and _ROOM_COLUMN.match(above.cells[0]):
            return False
    is_plain = not first.prominence and first.title.setting != "mark"
    near = range(first.at - 1, max(-1, first.at - 20), -1)
    earlier = [at for at in near if lines[at].is_fresh or at == near[0] or re.match(r"[0-9]+[.):] ", lines[at].text)]
    for at in earlier[:4]:
        if words := label(lines[at]):
            if PLACE.match(words):
                return False
            is_the_title = at == 0 and len(words.split()) > 2 and not MATTER.match(words)
            if (LIST.search(words) and not is_the_title) or _DICE.search(words):
                is_next_to = at == first.at - 1 and lines[at].words.strip(":. ") == words
                return is_next_to or size < 2 * TERSE if is_plain else is_next_to and size < 4 * TERSE
            break
        if lines[at].text[:1].isdigit() or not lines[at].text:
            break
    begin = next((at for at in earlier if lines[at].is_fresh), first.at - 1)
    said = above.text if above.cells else " ".join(line.text for line in lines[begin : first.at])
    lead = re.split(r"[.!?] ", said[-200:].rstrip("*"))[-1]
    if (
        first.place.first == 1
        and not first.prominence
        and re.search(r"(?:^|\*\* |: )Roll\b", lead)
        and size < 4 * TERSE
    ):
        return True
    is_rolled = (
        not label(above)
        and bool(_DICE.search(lead) or LIST.search(lead))
        and (lead.endswith(":") or size * 1.5 < TERSE)
    )
    return first.place.first <= 2 and is_rolled and (is_plain or lead.endswith(":")) and size < 4 * TERSE


def is_too_slight(run: Run, runs: int, lines: list[Line]) -> bool:
    """Whether a run is too short, for its style, to be more than chance."""
    first = run[0]
    in_order = sum(step(one, other) == 1 for one, other in pairwise(run))
    is_set_off = first.style.is_bold or first.title.is_capitals or any(lines[one.at].is_fresh for one in run)
    if len(run) < 4 and runs > 1 and not (is_set_off or first.is_run_in or first.place.first == 1):
        return True  # Sentences happened to break before these numbers.
    if first.style.has_word or are_initials(run):
        return False
    if first.style.counting != "1":
        return first.place.first > 1 and not in_order if first.prominence else not in_order
    if first.style.mark == "last":
        are_counts = sum(one.title.words.endswith(("s", "men")) for one in run) * 2 > len(run)  # "Kobolds (5)"
        if first.place.first == 1 and (first.prominence or first.title.words.endswith("s")):
            return not in_order  # "Barracks (1)" counts nothing.
        return (are_counts and len(run) < 4) or in_order < 2
    if first.is_bare and len(first.number) < 4:
        if len(run) > 2 and all(one.title.is_capitals and one.title.rest for one in run):
            return False
        is_titled = first.title.setting in ("line", "mark") and not first.title.words.endswith("s")
        return in_order < (0 if is_titled and (first.style.heading or runs == 1) else 1 + (first.place.first > 1))
    return first.is_run_in and not in_order
