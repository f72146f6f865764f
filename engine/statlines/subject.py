"""Whose numbers they are, when they come at the end of a sentence and not right after a name."""

import re
from collections.abc import Callable
from typing import NamedTuple

from engine.number_words import NUMBER_WORDS

_BOLD = re.compile(r"\*\*([^\W\d][\w\s'-]{1,50}?)(?: \([0-9]+\))?\*\*|<(?:b|strong)>([^\W\d][\w\s'-]{1,50})</")
_COUNTING = rf"[0-9][-+0-9d]{{0,6}}|an?|{'|'.join(NUMBER_WORDS)}"
_OPENING = re.compile(
    rf"(?i)(?:^|[.:] )({_COUNTING}) ([a-z-]+(?: [a-z-]+){{0,2}}?) (?:[a-z]+s|is|are|lie|stand|wait|lurk|sit|sleep)\b"
    r"(?! (?:is|are)\b)"
)
_THING = re.compile(
    r"(?i)\b(?:\w*room|chamber|hall|cave|door|doorway|gate|lid|chest|coffin|altar|wall|floor|ceiling|corner|pool|water"
    r"|pit|stair|party|intruder|character|pc|treasure|dark|darkness|sight|round|death)s?$|^(?:each|it|he|she|they)$"
)
# A noun that follows one of these is what the creature acts on, or where it is.
_OBJECT = re.compile(
    r"(?i)\b(?:who|whoever|anyone|anybody|if|when|unless|until)\b(?!.*(?:,|\b(?:an?|by) ))"
    r"|\b(?:in|on|at|from|under|behind|near|inside|into|over|beside|upon) (?:the|an?) [\w -]+$"
)
_AFTER_A_VERB = re.compile(
    r" (?:is|are|(?:lurk|wait|hide|sleep|stand|sit|lie|live|dwell|nest|rest|hang|swim|float)s?|crouch(?:es)?)"
    r"(?: (?:really|actually|in fact))? (?!(?:an?|the|in|on|at)\b)([^\W\d][\w'-]*(?: [^\W\d][\w'-]*){0,2})$"
)


class Subject(NamedTuple):
    """A creature that the prose names, with the word that counts it. It `is_sure` if nothing else could be meant."""

    name: str
    counted: str
    is_sure: bool


def bold_phrases(source: str) -> tuple[str, ...]:
    """What the last paragraph of a text sets in bold, but for titles."""
    paragraph = re.split(r"\n\s*\n", source.rstrip())[-1]
    marked = (found for found in _BOLD.finditer(paragraph) if not paragraph.startswith(":", found.end()))
    return tuple(" ".join((found[1] or found[2]).split()) for found in marked)


def is_fixture(name: str) -> bool:
    """Whether a name is that of something to be broken, as a door with hit points is."""
    return bool(re.search(r"(?i)\b(?:door|gate|portcullis|grate|wall|chest|lid|lock|rope|chain|bar)s?$", name))


def is_no_creature(name: str, sentence: str) -> bool:
    """Whether the words that were picked out of a sentence are a thing, a place or a clause."""
    if re.search(r"(?i)\b(?:who|that|which|calls?|himself|herself|itself)\b", name) or _THING.search(name):
        return True
    return name.islower() and bool(_OBJECT.search(sentence[: sentence.rfind(name) + len(name)]))


def named_last(sentence: str, is_known: Callable[[str], bool]) -> str:
    """The name that ends a sentence and follows its verb, as in "Inside are Zombies" or "the statues are gargoyles"."""
    found = _AFTER_A_VERB.search(sentence[-120:])
    return found[1] if found and (found[1][0].isupper() or is_known(found[1])) else ""


def subject_of(heading: str, bold: tuple[str, ...], is_known: Callable[[str], bool]) -> Subject | None:
    """The creature that a paragraph is about: its last in bold, its last of the bestiary's, or its first noun."""
    paragraph = " ".join(heading.rstrip().rpartition("\n\n")[2].split()[-100:])
    known = _known_in(paragraph, is_known)
    marked = [name for name in bold if name in paragraph and not _THING.search(name) and not name.isupper()]
    if names := marked or known:
        counted = re.search(rf"(?i)\b({_COUNTING}) (?:[a-z-]+ ){{0,2}}?{re.escape(names[-1])}\b", paragraph)
        is_only = len({name.lower().removesuffix("s") for name in known}) == 1 and known[-1] in names[-1]
        sentence = paragraph.rpartition(". ")[2]
        is_meant = names[-1] in sentence or bool(re.match(r"(?:It|He|She|They)\b", sentence))
        return Subject(names[-1], counted[1] if counted else "", is_only and is_meant)
    opening = next((found for found in _OPENING.finditer(paragraph) if not _THING.search(found[2])), None)
    return Subject(opening[2], opening[1], is_sure=False) if opening else None


def _known_in(paragraph: str, is_known: Callable[[str], bool]) -> list[str]:
    """The bestiary's creatures that stand after an article or a count, in order."""
    names = []
    for found in re.finditer(rf"(?i)\b(?:the|{_COUNTING}) (?=((?:[a-z-]+\b(?!') ?){{1,3}}))", paragraph):
        words = found[1].split()
        runs = [words[start:end] for end in range(len(words), 0, -1) for start in range(min(end, 2))]
        names += [name for name in map(" ".join, runs) if is_known(name)][:1]
    return names
