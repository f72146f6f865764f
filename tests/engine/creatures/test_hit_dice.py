import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.creatures.hit_dice import HitDice
from engine.refusal import Refusal


@pytest.mark.parametrize(
    ("typed", "written", "hit_points"),
    [
        ("2", "2", "2d8"),
        ("4 + 3", "4+3", "4d8+3"),
        ("1\u20131", "1-1", "1d8-1"),
        ("3**", "3", "3d8"),
        ("\u00bd", "1/2", "1d4"),
        ("1/4", "1/4", "1d2"),
    ],
)
def test_hit_dice_as_the_books_write_them(typed, written, hit_points):
    hd = HitDice.parse(typed)
    assert (str(hd), str(hd.hit_points)) == (written, hit_points)


@pytest.mark.parametrize("typed", ["", "0", "1001", "2d8", "1/3", "1 2", "-1", "4+"])
def test_anything_else_is_refused(typed):
    with pytest.raises(Refusal, match="is not hit dice"):
        HitDice.parse(typed)


def test_under_one_hit_die():
    assert [hd for hd in ("1/4", "1/2", "1-1", "1", "1+1") if HitDice.parse(hd).under_one] == ["1/4", "1/2", "1-1"]


@pytest.mark.parametrize(
    ("hd", "bound", "within"),
    [("1/2", "1-2", True), ("1-1", "1-2", False), ("3+9", "3+", True), ("4", "3+", False), ("99", "", True)],
)
def test_a_tables_upper_bound(hd, bound, within):
    assert HitDice.parse(hd).reaches_no_higher(bound) is within


@given(st.text() | st.text("0124+-/* ", max_size=6))
def test_any_text_is_refused_or_reads_back(text):
    try:
        hd = HitDice.parse(text)
    except Refusal:
        return
    assert HitDice.parse(str(hd)) == hd
