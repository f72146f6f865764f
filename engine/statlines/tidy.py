"""Undoing what PDFs, web pages and Markdown do to a stat line."""

import re

from engine.refusal import plain_punctuation
from engine.statlines.side_by_side import unstacked
from engine.statlines.traced_text import Replacement, TracedText

_CHARACTERS = str.maketrans(
    dict.fromkeys("\t\u00a0\u2002\u2003\u2007\u2009\u200a\u202f\u3000", " ")
    | dict.fromkeys("\r\v\f\u0085\u2028\u2029", "\n")
    | dict.fromkeys("`\u00b4\u2032", "'")
    | dict.fromkeys("\u2022\u00b7\u25aa\u25b6\u25b8\u25ba\u25cf\u25e6", "|")
    | {"\u2033": '"', "\u2044": "/"}
)
_SPELLED_OUT = (
    dict.fromkeys("\u200b\u200c\u200d\u2060\ufe0f\ufeff", "")
    | {"\u00bd": " 1/2", "\u00bc": " 1/4", "\u215b": " 1/8"}
    | {"\ufb00": "ff", "\ufb01": "fi", "\ufb02": "fl", "\ufb03": "ffi", "\ufb04": "ffl"}
)

_BOX = "[\u2610\u25a1\u274f\u2751]"
_HP = r"(?:hp|HP|HTK|[Hh]it [Pp]oints)\b"
_DICE = r"([0-9]{1,2}(?:[-+/][0-9])?\*{0,4}) ?(?:HD|[Hh]it [Dd]ic?e)"


def _after_boxes(boxes: re.Match[str]) -> str:
    return "," if boxes[1] is not None else "" if boxes[2] is None else "\n"


# In order. Every repeat is bounded or cannot fail once begun, so each rule takes one pass over any text.
_REWRITES: list[tuple[re.Pattern[str], Replacement]] = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (f"[{''.join(_SPELLED_OUT)}]", lambda character: _SPELLED_OUT[character[0]]),
        (r"\A|\Z", "\n"),
        (r"<(?:br ?/?|/p|/tr|/li|/h[1-6])>", "\n"),
        (r"</?(?:[biup]|em|strong|t[dhr]|li|ul|h[1-6])>|&nbsp;|[\U0001f300-\U0001faff]", " "),
        (r"\[([^\[\]\n]{1,80})\]\((?:https?:|/|#)[^()\s]{0,200}\)", r"\1"),
        (r"\\(?=[*\[\]#+-])|\u00ad\n?", ""),
        (r"\*(?<=\b[0-9]\*)(?<![-+d][0-9]\*)(?=[0-9]{0,2}d[0-9])", " x "),
        # Emphasis opens before a word; the stars of "HD 3**" follow one.
        (r"\*(?<![\w*)]\*)(\*{0,2})(?=[\w#%])([^*\n]{1,200}+(?:\n[A-Za-z:]{1,20})?)\*\1", r"\2"),
        (r"_(?<!\w_)(_?)([^_\n]{1,200})_\1", r"\2"),
        # Basic Fantasy prints boxes after each creature's hit points, so a number with none is something else.
        (rf"{_BOX}(?:\s*+{_BOX})*+(?:(\s*+(?=[0-9]{{1,3}}\s*+{_BOX}))|( *+(?=\w)))?", _after_boxes),
        (r"\.{4,}+|(?<= )(?:\. ){3,}+", " "),
        (r"  +", " "),
        (r"\n ?[|=_-][ |:=_-]*+(?=\n)", ""),
        # A Markdown heading with no numbers in it is a paragraph of its own.
        (r"\n#{1,6} ([^\n0-9:]{1,100})(?=\n[a-z])", r"\n\1\n"),
        (r"\n(?<=[0-9]\n)- (?=[0-9]{1,2}[,;/)])", "-"),
        (r"\n(?: ?(?:[|>]|[#*-]{1,6}(?= ))){1,4}", "\n"),
        (r"\| ?(?=\n)", ""),
        (r" ?\|", ";"),
        (r" \n ?|\n ", "\n"),
        (r"\n\n\n+", "\n\n"),
        # A column or page may end in the middle of a list of numbers.
        (r"\n\n(?<=[0-9][,/-]\n\n)(?=[0-9][-+0-9d]{0,8}[;,/)])", "\n"),
        (r"-\n(?:(?<=[0-9]-\n)(?=[0-9])|(?<=-at-\n)|(?=handed|headed|user|magical|level|like|at-))", "-"),
        # No line is meant to end between a number and its unit, or a weapon and its dice.
        (r"\n(?<=[0-9]\n)(?=(?i:hp|hd|htk|hit dic?e|hit points)(?:[,;)]| each| and))", " "),
        (r"\n(?<=[a-z]{3}\n)(?=\(?[0-9]{1,2}d[0-9]{1,2}(?:[-+][0-9])?[,;)])", " "),
        (r"\n(?<=\b[Hh]it\n)(?=[DdPp](?:ic?e|oints))", " "),
        (r"-\n(?<=[A-Za-z]-\n)(?=[a-z])", ""),
        (r"-(?<=[A-Za-z)]-)-?(?=(?:AC|HD|Armou?r Class|Hit Dice)\b)", ": "),
        # Scanned modules have a letter l for a 1: "HD l+l; #AT l; D l-4".
        (r"l(?:(?<![^\s(/D]l)(?=[-+/d][0-9l]{1,2}\b|[0-9]{1,2}\b)|(?<=[0-9l][-+d]l)(?=[0-9]?\b))", "1"),
        (r"l(?<=(?:HD|AT|AC|hp) l)\b", "1"),
        # "Goblins: 5; AC 6" and "Goblins (No. 5, AC 6".
        (
            r"(?m)^(?!Hit|Attacks|Saves|Spells)([A-Z][a-z]{2,20}(?: [A-Za-z]{2,20})?s): ([0-9]{1,3})"
            r"(?:[;,] | (\())(?=AC|HD)",
            r"\1 (\2): \3",
        ),
        (r"\((?:No\.?|#) ?([0-9]{1,3})[;,] (?=AC|HD)", r"(\1) ("),
        (r"(?i)(?<=[\n(])(?:stats|statistics|stat block): ?(?=AC|HD|hp|armou?r|hit )", ""),
        (r"([,;] )([1-9]) attacks:? (?:for )?(?=[0-9]{0,2}[-d][0-9])", r"\1#AT \2, Dmg "),
        # Some write the number first: "(2 HD, 9 hp)".
        (rf"([(;] ?)([0-9]{{1,4}}(?:, ?[0-9]{{1,4}}){{1,30}}) ?{_HP}(?! ?:? ?[0-9])", r"\1hp \2"),
        (r"(?<=HD,)\s([0-9]{1,3}(?:-\n?[0-9]{1,3}){1,30})\sHTK\b", r" hp \1"),
        (
            rf"([(,;](?<!(?i:dice);)(?<!HD;)\s?)([0-9]{{1,4}}) ?{_HP}(?:(?=[,;.)]|\n(?![+a-z])|\seach)|( and)(?= a))",
            lambda found: f"{found[1]}hp {found[2]}{';' * bool(found[3])}",
        ),
        (rf"([(,;:] ?){_DICE}(?=[,;]|\)(?!:? ?(?:HD|AC)))", r"\1HD \2"),
        (rf"(?<=[a-z])(?<!\bof)(?<!\bto)\s{_DICE}(?=,\s(?:hp|AC)\b)", r": HD \1"),
    )
]


def tidy(text: str) -> str:
    """The text with plain characters, single spaces, whole words and no markup. Line breaks are kept."""
    return traced_tidy(text).text


def traced_tidy(text: str) -> TracedText:
    """The tidied text, which can tell where each part of it came from."""
    traced = TracedText(plain_punctuation(text))
    traced.substitute(re.compile("\r\n"), "\n")
    traced.rewrite(unstacked(traced.text))
    traced.text = traced.text.translate(_CHARACTERS)  # One character for another moves nothing.
    for pattern, replacement in _REWRITES:
        traced.substitute(pattern, replacement)
    return traced


def tidy_cell(cell: str) -> str:
    """One value, tidied as `tidy` does a text and put on one line."""
    return unwrapped(" ".join(tidy(f": {cell}").split()).removeprefix(":").strip())


def unwrapped(value: str) -> str:
    """A value without the dashes that stretch it over several columns, as in "- 2 claws -"."""
    if value.startswith("-") and value.rstrip("'").endswith("-"):
        return value.rstrip("'").strip("- ") or "-"
    return value
