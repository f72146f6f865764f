"""Writes engine/data/english.toml from WordNet 3.0: `python -m docs.generate_english /usr/share/wordnet`."""

import re
import sys
import textwrap
from collections import Counter, defaultdict
from functools import cache
from pathlib import Path

from engine.lookup import singulars
from engine.tables import data_file

HEAD = """\
# English words by their uses. A use with a question mark is a rare one, and a "deed" is a verb that only somebody does.
# Written by docs/generate_english.py from WordNet 3.0, whose notice follows.
#
"""
PARTS = {"1": "noun", "2": "verb", "3": "adj", "4": "adv", "5": "adj"}
# A noun is of the first of these sorts that it comes under, and otherwise a thing.
SORTS = {
    "microorganism": "thing",
    "imaginary_being": "monster",
    "spiritual_being": "monster",
    "person": "person",
    "animal": "animal",
}
USUAL, RARE = 0.25, 0.03
LONGEST_LEARNED, LONGEST_UNCOMMON = 7, 11


def entries_in(file):
    return [line.partition(" | ")[0].split() for line in file.read_text().splitlines() if line[0] != " "]


class WordNet:
    def __init__(self, folder):
        self.folder = folder
        self.senses = {(part, row[0]): row for part in PARTS.values() for row in entries_in(folder / f"data.{part}")}
        self.counts = {
            (key.partition("%")[0], PARTS[key.partition("%")[2][0]], int(rank)): int(count)
            for key, rank, count in entries_in(folder / "cntlist.rev")
        }
        self.above = cache(self._above)

    def _above(self, sense):
        """The first word of a noun's sense, and of each sense that it is a sort of."""
        row = self.senses["noun", sense]
        return {row[4]}.union(*(self.above(row[at + 1]) for at, mark in enumerate(row) if mark == "@"))

    def use(self, part, sense):
        row = self.senses[part, sense]
        if part == "noun":
            is_alive = row[1] in ("03", "05", "18")  # WordNet's files of broad terms, animals and people.
            return next((sort for top, sort in SORTS.items() if is_alive and top in self.above(sense)), "thing")
        if part == "verb":
            frames = {int(row[at + 1]) for at, mark in enumerate(row) if mark == "+" and len(row[at + 1]) == 2}
            return "verb" if frames & {1, 3, 4, 5, 6, 10, 11, 12, 23, 34, 35} else "deed"  # "Something falls."
        return {"adj": "adjective", "adv": "adverb"}[part]

    def weights(self):
        """How often each common word has each use. A sense that was never counted has a little, by its rank."""
        found = defaultdict(Counter)
        for part in dict.fromkeys(PARTS.values()):
            for word, _, number, *rest in entries_in(self.folder / f"index.{part}"):
                for rank, sense in enumerate(rest[-int(number) :] if re.fullmatch("[a-z]{2,}", word) else (), 1):
                    if word in (spelling.partition("(")[0] for spelling in self.senses[part, sense]):
                        use = self.use(part, sense)
                        share = (5 if use == "animal" and rank < 3 else 1 if part == "noun" else 0.3) / rank**2
                        found[word][use] += self.counts.get((word, part, rank), 0) + share
        return found

    def irregular(self, part, words):
        """The forms of these words that no rule of endings gives."""
        for form, word, *_ in entries_in(self.folder / f"{part}.exc"):
            is_regular = word in singulars(form) or (part == "verb" and form.endswith(("ed", "ing", "s")))
            if word in words and form.isalpha() and form != word and (len(form) < 5 or not is_regular):
                yield f"{form}={word}"


def uses_of(weights):
    """A word's uses as a key. Its sorts of noun are weighed against each other, and its parts of speech apart."""
    nouns = {use: weights[use] for use in ("thing", "person", "animal", "monster") if weights[use]}
    verb, total = weights["verb"] + weights["deed"], weights.total()
    shares = {"noun": sum(nouns.values()), "verb": verb, "adjective": weights["adjective"], "adverb": weights["adverb"]}
    uses = [
        part + "?" * (share < USUAL * total)
        for part, share in shares.items()
        if share > (RARE * total if part.startswith("ad") else 0)
    ]
    for sort, share in nouns.items():
        if share >= 2 * RARE * shares["noun"] and (sort != "thing" or len(nouns) > 1):
            uses.append(sort + "?" * (share < max(nouns.values())))
    if not any(use.rstrip("?") in ("person", "animal", "monster") for use in uses):
        uses = [use for use in uses if use != "thing"]
    return " ".join(uses + ["deed"] * (weights["deed"] > 4 * weights["verb"]))


def is_worth_keeping(word, weights):
    """Whether a word is common, short or alive. The ending of a long and learned one tells enough."""
    is_learned = re.search(r"(?:ness|ity|ism|tion|ly|ous|ic|al|ize|ise|ia|sis|itis|ogy|able|ive|less|ment|ed)$", word)
    is_alive = weights["person"] or weights["animal"] or weights["monster"]
    return weights.total() > 1.9 or is_alive or len(word) <= (LONGEST_LEARNED if is_learned else LONGEST_UNCOMMON)


def listing(words):
    return "'''\n" + textwrap.fill(" ".join(sorted(set(words))), 120) + "'''\n"


def main(folder):
    wordnet, groups = WordNet(folder), defaultdict(list)
    kept = {word: weights for word, weights in wordnet.weights().items() if is_worth_keeping(word, weights)}
    for word, weights in kept.items():
        groups[uses_of(weights)].append(word)
    notice = [line.split(maxsplit=1)[1:] for line in (folder / "data.noun").read_text().splitlines() if line[0] == " "]
    text = HEAD + "".join(f"# {''.join(line)}".rstrip() + "\n" for line in notice)
    text += f"\nplurals = {listing(wordnet.irregular('noun', kept))}pasts = {listing(wordnet.irregular('verb', kept))}"
    text += "\n[uses]\n" + "".join(f'"{uses}" = {listing(words)}' for uses, words in sorted(groups.items()))
    data_file("english.toml").write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
