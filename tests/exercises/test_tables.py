import csv
import datetime
import io
import zipfile

import pytest
import xlsxwriter

from exgen.exercises.errors import ExgenError
from exgen.exercises.tables import DateCell, decode, read_tables

ROWS = [
    ("student", "1a", "1b", "1c"),
    ("007", "[4 0; 0 4]", "(0,5; 1,5)", "0,183"),
    ("008", "[[4, 0], [0, 4]]", "two\nlines", "ω₂"),
]


def cells(data):
    return [row.cells for row in read_tables(data)[0].rows]


def xlsx(fill):
    stream = io.BytesIO()
    with xlsxwriter.Workbook(stream) as book:
        fill(book, book.add_worksheet())
    return stream.getvalue()


def ods(rows):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr(
            "content.xml",
            f'<office:spreadsheet><table:table table:name="S">{rows}</table:table></office:spreadsheet>',
        )
    return stream.getvalue()


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("title", ["", "Week 3, group B; late\n\n"])
def test_every_separator_and_encoding_gives_the_same_rows(separator, encoding, title):
    stream = io.StringIO()
    csv.writer(stream, delimiter=separator).writerows([*ROWS[:2], ("", "", "", ""), ROWS[2]])
    assert cells((title + stream.getvalue()).encode(encoding))[-3:] == ROWS


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("1b: 6 − ln 2 − 4(x₁+x₂+x₃)\n1c: √3/2\n1f: ω1\n1i: µ1\n", "utf-8"),
        ("Σ⁻¹ ≥ ω₂", "utf-8"),
        ("student: José Muñoz\n1a: 2×10^-3\n1b: x1² + ½·x2", "cp1252"),
        ("1b: x1² – 3", "cp1252"),
    ],
)
def test_formulas_survive_decoding(text, encoding):
    assert decode(text.encode(encoding)) == text


def test_rows_keep_a_spreadsheets_numbers():
    assert [row.number for row in read_tables(b"a,b\n\n,\n1,2\n")[0].rows] == [1, 4]


def test_guards_against_spreadsheets_are_taken_off():
    assert cells(b'sep=;\nid;1a\n"=""007""";\'-0.5\n') == [("id", "1a"), ("007", "-0.5")]


def test_an_open_quote_does_not_swallow_the_rows_after_it():
    with pytest.raises(ExgenError, match="quotation mark"):
        read_tables(b'id,1a\n1,"0.5\n2,0.7\n')


def test_xlsx_cells_become_the_text_that_was_typed():
    def fill(book, sheet):
        sheet.write_row(0, 0, ["007", 20270001234, 0.1 + 0.2])
        sheet.write_formula(0, 3, "=-x1", None, "#NAME?")
        sheet.write_datetime(0, 4, datetime.date(2027, 3, 1), book.add_format({"num_format": "d-mmm"}))

    (row,) = cells(xlsx(fill))
    assert row == ("007", "20270001234", "0.3", "#NAME?", "2027-03-01")
    assert [isinstance(cell, DateCell) for cell in row] == [False, False, False, False, True]


def test_ods_may_end_in_a_million_empty_rows():
    filled = (
        '<table:table-row><table:table-cell office:value-type="float" office:value="3"/></table:table-row>'
    )
    empty = '<table:table-row table:number-rows-repeated="1048575">'
    empty += '<table:table-cell table:number-columns-repeated="1024"/></table:table-row>'
    assert cells(ods(filled + empty)) == [("3",)]


def test_a_table_past_the_limit_is_refused_before_it_is_built():
    def fill(book, sheet):
        sheet.write("A1", "near")
        sheet.write("XFD1048576", "far")

    cell = (
        '<table:table-cell table:number-columns-repeated="1000" office:value-type="float" office:value="3"/>'
    )
    for data in (
        xlsx(fill),
        ods(f'<table:table-row table:number-rows-repeated="90000">{cell}</table:table-row>'),
    ):
        with pytest.raises(ExgenError, match="5,000,000 cells"):
            read_tables(data)


def test_a_cut_off_workbook_is_named_as_damaged():
    with pytest.raises(ExgenError, match="damaged"):
        read_tables(xlsx(lambda book, sheet: sheet.write(0, 0, "id"))[:900])


def test_a_wide_table_of_mostly_empty_cells_is_read():
    rows = cells(("a" + "," * 6000 + "b\n").encode() * 1000)
    assert (len(rows), len(rows[-1])) == (1000, 6001)
    with pytest.raises(ExgenError, match="limit of 40,000,000"):
        cells(("a" + "," * 41_000 + "b\n").encode() * 1000)
