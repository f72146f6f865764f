"""A room's text as paragraphs and sentences, with its stat lines marked."""

import re
from functools import lru_cache

from engine.refusal import plain_punctuation, printable
from engine.statlines.counts import with_plain_counts

STATS = "\u00a7"
"""Stands in a sentence where a stat line's numbers were."""

_MARKUP = re.compile(
    r"(?m)^(?:> ?)+|^#{1,6} |\*\*|(?<![\w*])[*_]{1,3}(?=[\w(])|(?<=[^\s\d*])[*_]{1,3}(?!\w)|`|\[\[|\]\]"
)
_SENTENCE_END = re.compile(
    r"(?<=[.!?])(?<!\bvs\.)(?<!\bSt\.)(?<!\b[sgcep]\.p\.)(?<!\bft\.) (?=[A-Z0-9\"(])|(?<=[.!?][\")]) (?=[A-Z0-9])"
    r"|(?<=\b[sgcep]\.p\.) (?=[A-Z])| ?\| ?"
)
_QUOTATION = re.compile(r'(?<=[a-z:,] )"[A-Za-z][^"\n]{0,300}"')
_LABEL = r"\b(?:AC|HD|Armou?r Class|Hit Dice)\b\W{0,5}[0-9]"
_BRACKETED = re.compile(r"\((?:[^()]|\([^()]{0,80}\)){1,600}\)")
_HAS_NUMBERS = re.compile(rf"(?i)\b(?:AC|Armou?r Class)\b\W{{0,5}}[0-9]|{_LABEL}.{{0,40}}\b(?:hp|ML|att?|dmg)\b")
_RUN_OF_NUMBERS = re.compile(rf"(?i)[:,]? ?{_LABEL}(?=.{{0,60}}\b(?:AC|HD|hp|Hit Dice|Hit Points)\b).*")
_COUNT_IN_BRACKETS = re.compile(r"(?:^|(?<=[:,.&] )|(?<=\band ))\(([0-9][-+0-9d]{0,6})\)(?= [A-Za-z])")
_BOXES = re.compile(r"(?m)^[ 0-9HP]{0,12}[\u2610\u25a1].*$")
_RUN_TOGETHER = re.compile(r"(?<=[a-z]{4})(?=[A-Z][a-z]{2})")  # Where a web page's line break was lost.
_LONGEST_SENTENCE = 1500


def paragraphs(text: str) -> list[str]:
    """A text's paragraphs, without markup and with the lines of each joined.

    A list's item or a table's row stands alone.
    """
    text = _MARKUP.sub("", re.sub(r"!?\[([^\[\]\n]{0,80})\]\([^()\s]{0,200}\)", r"\1", text))
    parts = re.split(r"\n\n+|\n(?=[-*+|] |[0-9]{1,2}[.)] )", re.sub(r"(?<=[a-z])-\n(?=[a-z])", "", text))
    return [printable(" ".join(part.split())) for part in parts if re.search(r"[^\W_]", part)]


@lru_cache(maxsize=2048)  # Each room is gone through twice, with all the others between.
def sentences(text: str) -> tuple[str, ...]:
    """A text's sentences, with counts in plain form and `STATS` in place of each creature's numbers."""
    found: list[str] = []
    text = re.sub(r"\n(?=(?:\*\*)?[A-Z][\w ]{1,20}:)", "\n\n", _BOXES.sub("\n", text.replace(STATS, "")))
    for paragraph in paragraphs(plain_punctuation(text.replace("\u2014", " - ").replace("\u00d7", "x"))):
        paragraph = _BRACKETED.sub(lambda aside: STATS if _HAS_NUMBERS.search(aside[0]) else aside[0], paragraph)
        paragraph = paragraph.replace(" w/o ", " without ").replace(" w/ ", " with ")
        paragraph = _RUN_TOGETHER.sub(". ", _COUNT_IN_BRACKETS.sub(r"\1", paragraph))
        paragraph = _QUOTATION.sub(lambda quotation: re.sub("[.!?] ", ", ", quotation[0]), paragraph)
        for sentence in _SENTENCE_END.split(re.sub(r"^[-*+] ", "", paragraph)):
            pieces = (sentence[at : at + _LONGEST_SENTENCE] for at in range(0, len(sentence), _LONGEST_SENTENCE))
            found += [with_plain_counts(_with_numbers_marked(piece)) for piece in pieces]
    return tuple(found)


def _with_numbers_marked(sentence: str) -> str:
    return _RUN_OF_NUMBERS.sub(f" {STATS}", sentence) if re.search("[0-9]", sentence) else sentence


def bold_phrases(text: str) -> set[str]:
    """What a text sets in bold, in lower case, but for labels such as `**Exits:**`."""
    found = re.findall(r"\*\*([^*]{2,60})\*\*(:?)", text)
    return {" ".join(words.lower().split()) for words, colon in found if not (colon or words.endswith(":"))}
