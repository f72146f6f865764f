import pytest

from engine.lookup import choose, find, listed
from engine.refusal import Refusal

NAMES = {
    "skeleton": "S",
    "skeleton warrior": "SW",
    "skeletal warrior": "SW",
    "ghoul": "G",
    "ghost": "GH",
    "spectre": "SP",
    "specter": "SP",
    "harpy": "H",
    "footman's mace": "M",
}


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("GHOUL", "G"),
        ("ghouls", "G"),
        ("harpies", "H"),
        ("skel", "S"),
        ("skeleton w", "SW"),
        ("  Skeleton-Warriors ", "SW"),
        ("spec", "SP"),
        ("footman\u2019s mace", "M"),
        ("footmans", "M"),
    ],
)
def test_any_case_plurals_aliases_and_beginnings(typed, found):
    assert find(typed, NAMES, "thing") == found


def test_an_exact_name_beats_a_longer_one():
    assert choose("s1", ["S10", "S1", "S11"], "id") == "S1"


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("gho", "Which thing is 'gho': ghoul or ghost?"),
        ("s", "Which thing is 's': skeleton, skeleton warrior or spectre?"),
        ("goul", "No thing is called 'goul'. Did you mean ghoul?"),
        ("mace", "No thing is called 'mace'. Did you mean footman's mace?"),
        (
            "\x1b",
            "No thing is called '?'. Choose from skeleton, skeleton warrior, ghoul, ghost, spectre, harpy or "
            "footman's mace.",
        ),
    ],
)
def test_a_refusal_gives_the_candidates(typed, message):
    with pytest.raises(Refusal) as refused:
        find(typed, NAMES, "thing")
    assert str(refused.value) == message


def test_nothing_typed_finds_nothing():
    with pytest.raises(Refusal, match="No id"):
        choose(" ", ["S1"], "id")


@pytest.mark.parametrize(("words", "text"), [("", ""), ("a", "a"), ("ab", "a or b"), ("abcde", "a, b, c or 2 more")])
def test_a_list_in_words(words, text):
    assert listed(words, most=3) == text
