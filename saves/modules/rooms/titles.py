"""Telling a room's title from the first words of its text."""

import re
from typing import Literal, NamedTuple

from saves.modules.rooms.lines import STATS

LONGEST_TITLE = 60
_END = re.compile(r"\*\*|__|:|(?<!\bSt)(?<!\bMr)(?<!\bDr)[.!?](?= |$)| --? |--| (?=[(\[][^)\]]{0,80}(?:[0-9]|$))")
_SMALL_WORDS = {"a", "an", "and", "at", "by", "for", "from", "in", "of", "on", "or", "the", "to", "with"}
_COUNT = "(?:[0-9][-0-9d+]*|one|two|three|four|five|six|seven|eight|nine|ten|twelve)"
_COUNTED = re.compile(f"(?i){_COUNT} ")
_OWN_CREATURE = re.compile(rf"(?i)(?:{_COUNT}|an?) (?!of |each )[a-z][a-z -]{{2,40}} \(")

Setting = Literal["", "mark", "line", "sentence"]
"""What sets a title off: nothing, for there is none; bold, a colon or a dash; the line's end; or only a full stop."""


class Title(NamedTuple):
    """`rest` is the text that follows. It begins with the title again where that may name or count the monsters."""

    words: str
    rest: str
    setting: Setting = ""
    is_capitals: bool = False


def split_title(text: str, is_heading: bool = False) -> Title:
    """The title, if the words after a room's number begin with one, and the rest of the line."""
    is_bold = text.lstrip(" -:").startswith(("**", "__"))
    text = text.lstrip(" *_-:").rstrip(" #")
    whole = _without_stray_bold(f"**{text}" if is_bold and "**" in text else text)
    if found := re.match(r"\(([A-Z][^()0-9]{2,50})\)(?=[*:.]|$)", text):
        text = found[1] + text[found.end() :]
    if is_heading and not STATS.search(text) and len(plain := re.sub(r"[*_]", "", text).strip(" .:")) <= LONGEST_TITLE:
        return _tidy(plain, plain if re.search("[0-9]", plain) else "", "line")
    end = _END.search(text[:200])
    words, rest = (text[: end.start()], text[end.start() :]) if end else (text, "")
    setting: Setting = "sentence" if rest.startswith((".", "!", "?", " (", " [")) else "mark" if rest else "line"
    if is_bold and re.match(r"[.!?](?:\*\*|__)| [(\[]", rest):
        setting = "mark"
    if rest.startswith(("**", "__")) and words.endswith(" ") and not (is_bold or (words.isupper() and len(words) > 3)):
        return Title("", whole)  # The bold is only beginning.
    length = len(words.split())
    is_title = length <= {"mark": 7, "line": 5, "sentence": 3}[setting] or is_title_case(words)
    is_named = re.match(r"[\"']?[^\W\da-z]", words) or (words[:1].isdigit() and (is_bold or words.isupper()))
    if not (is_title and is_named) or len(words) > LONGEST_TITLE + 40 * words.isupper() or STATS.search(words):
        return Title("", whole)
    runs_on = is_bold and re.match(r"\*\*,? [a-z]", rest)  # The bold words begin a sentence.
    rest = _without_stray_bold(re.sub(r"^(?:[ _.:!?-]|\*\*(?![\w(])|\*(?![\w*]))+", "", rest))
    has_bare_numbers = STATS.search(rest[:20]) and not _OWN_CREATURE.match(rest)
    is_its_monster = has_bare_numbers or re.match(r"\([0-9][-0-9d+]*\)", rest) or _COUNTED.match(words)
    return _tidy(words.strip(" *_.-"), whole.replace("**", "", 2) if is_its_monster or runs_on else rest, setting)


def _without_stray_bold(text: str) -> str:
    return text.replace("**", "", 1).strip() if text.count("**") % 2 else text


def _tidy(words: str, rest: str, setting: Setting) -> Title:
    is_capitals = words.isupper() and bool(re.search("[A-Z]{3}", words))
    return Title(capitalized(words) if is_capitals else words, rest, setting if words else "", is_capitals)


def is_title_case(title: str) -> bool:
    words = [word for word in title.split() if word not in _SMALL_WORDS]
    return bool(words) and not any(word[0].islower() for word in words)


def capitalized(title: str) -> str:
    def word(found: re.Match[str]) -> str:
        if re.fullmatch("[ivx]{2,4}", found[0]):
            return found[0].upper()
        return found[0] if found.start() and found[0] in _SMALL_WORDS else found[0].capitalize()

    return re.sub(r"[\w'-]+", word, title.lower())
