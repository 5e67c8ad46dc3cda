import csv
import io
import json

from hypothesis import given
from hypothesis import strategies as st

from kgbuild.views.tables import Format, format_rows


def test_a_formula_stays_text_and_a_number_stays_a_number():
    rows = [{"a": "=1+1", "b": -1, "c": "x\ty\n@z", "d": None}]
    assert format_rows(rows, Format.TSV) == "a\tb\tc\td\n'=1+1\t-1\tx y @z\t\n"


def test_a_table_passes_no_escape_codes_and_loses_no_words():
    table = format_rows([{"text": "\x1b[2J[bold] " + "word " * 40, "n": "007"}], Format.TABLE)
    assert "\x1b" not in table
    assert "[bold]" in table and "007" in table and table.count("word") == 40


@given(
    st.lists(st.fixed_dictionaries({"a": st.text(), "b": st.integers() | st.none()}), min_size=1)
)
def test_every_format_keeps_every_row(rows):
    assert json.loads(format_rows(rows, Format.JSON)) == rows
    parsed = list(csv.reader(io.StringIO(format_rows(rows, Format.TSV)), dialect="excel-tab"))
    assert [len(row) for row in parsed] == [2] * (len(rows) + 1)
    assert format_rows(rows, Format.TABLE).count("\n") >= 2
