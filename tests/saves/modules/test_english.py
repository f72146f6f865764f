"""The plain forms of words, and their parts of speech in a sentence."""

import pytest

from saves.modules.contents.kinds import Kinds
from saves.modules.contents.tagging import tagged
from saves.modules.contents.words import is_alive, is_thing, singular


@pytest.mark.parametrize(
    "forms",
    [
        "wolves wolf",
        "caves cave",
        "harpies harpy",
        "zombies zombie",
        "leeches leech",
        "mages mage",
        "homunculi homunculus",
        "sarcophagi sarcophagus",
        "squid-men squid-man",
        "Snarks snark",
        "yetis yeti",
        "mantis mantis",
        "specimen specimen",
        "cyclops cyclops",
        "priestess priestess",
    ],
)
def test_a_words_singular(forms):
    word, plain = forms.split()
    assert singular(word) == plain


def test_a_noun_is_alive_or_a_thing_unless_it_is_invented():
    words = ["buzzards", "viscount", "eyebat", "cubbyhole", "longsword", "morlocks"]
    assert [word for word in words if is_alive(word)] == words[:3]
    assert [word for word in words if is_thing(word)] == words[3:5]


@pytest.mark.parametrize(
    ("sentence", "tags"),
    [
        ("An ogre guards the door", "a noun does the noun"),
        ("Two ogre guards sleep", "several modifier nouns do"),
        ("Goblin tracks lead north", "modifier nouns do adverb"),
        ("A giant, glowing sapphire", "a modifier adverb modifier noun"),
        ("Half a dozen rust monsters", "several nouns"),
        ("In room 5 is a 10 foot snake", "preposition noun label be a modifier noun"),
    ],
)
def test_a_sentences_parts_of_speech(sentence, tags):
    kinds = Kinds("adnd", (), (), "")
    assert " ".join(word.tag for word in tagged(sentence, kinds.knows, kinds.may_begin)) == tags
