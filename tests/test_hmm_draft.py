from dataclasses import replace

import pytest

from seqviz import InputError
from seqviz.data.numerals import read_number
from seqviz.data.samples import hmm_preset

BOXES = hmm_preset("boxes").draft


@pytest.mark.parametrize(
    "typed", ["0.25", " .25 ", "0,25", "1/4", "1 / 4", "25%", "2.5e-1", "０．２５"]
)
def test_numbers_as_people_type_them(typed):
    assert read_number(typed) == 0.25


@pytest.mark.parametrize("typed", ["", "x", "1/0", "nan", "inf", "1e999", "1,250", "1 2", "1_0"])
def test_what_is_not_clearly_a_number(typed):
    assert read_number(typed) is None


def test_a_row_is_normalised_and_reported():
    tables = replace(BOXES, start=("0.33",) * 3).probabilities()
    assert tables.start == pytest.approx([1 / 3] * 3, rel=1e-12)
    assert tables.rescaled == [("start", "", pytest.approx(0.99))]
    assert not replace(BOXES, start=("1/3",) * 3).probabilities().rescaled


@pytest.mark.parametrize("cell", ["-0.1", ""])
def test_a_bad_cell_is_named(cell):
    draft = replace(BOXES, emission=(("0.5", "0.5"), ("0.4", cell), ("1", "0")))
    with pytest.raises(InputError, match=f"emission of “white” by “2” is “{cell}”"):
        draft.probabilities()


@pytest.mark.parametrize(
    ("typed", "start", "colours"),
    [
        ("1 two 3", "0.2 0.4 0.4", (0, 1, 2)),
        ("a, b, c", "0.2 0.4 0.4", (0, 1, 2)),
        ("2 3", "0.4 0.4", (1, 2)),
        ("3 1 2", "0.4 0.2 0.4", (2, 0, 1)),
        ("new 1 2 3", "0 0.2 0.4 0.4", (3, 0, 1, 2)),
    ],
)
def test_states_keep_their_numbers_and_colours(typed, start, colours):
    draft = BOXES.with_states(typed)
    assert (draft.start, draft.colours) == (tuple(start.split()), colours)
    assert len(draft.probabilities().transition[0]) == len(colours)


def test_reordering_states_moves_rows_and_columns():
    assert BOXES.with_states("3 1 2").transition[0] == ("0.5", "0.2", "0.3")


def test_observations_follow_a_renamed_symbol():
    draft = BOXES.with_symbols("red blue green")
    assert (draft.observations, draft.emission[1]) == ("red blue red", ("0.4", "0.6", "0"))


def test_observations_may_be_parted_by_commas_or_run_together():
    assert replace(BOXES, observations="red,white， red").words() == ["red", "white", "red"]
    assert replace(hmm_preset("casino").draft, observations="316 6").words() == list("3166")


def test_a_translation_never_takes_a_name_that_is_in_use():
    draft = BOXES.with_symbols("red white 红").renamed({"red": "红", "white": "白"})
    assert (draft.symbols, draft.observations) == (("red", "白", "红"), "red 白 red")
