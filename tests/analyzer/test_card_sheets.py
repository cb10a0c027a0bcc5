"""Every line of a designer's sheet becomes a row, or the designer is told."""

import pytest

import analyzer
from analyzer.inputs.catalog import find_game
from analyzer.inputs.folder import read_folder
from analyzer.inputs.text import decode
from tests.support.rules import loaded, message

HEADER = "id,name,cost,points,income"
HUT, INN = ("hut", "Hut", 1, 2, 3), ("inn", "Inn", 4, 5, 6)


@pytest.fixture
def read(market, tmp_path):
    def rows_and_notes(text, encoding="utf-8"):
        (tmp_path / "cards.csv").write_bytes(text.encode(encoding))
        cards = loaded(market, tmp_path).book.tables["cards"]
        rows = sorted((card.id, card.label, card.cost, card.points, card.income) for card in cards)
        return rows, "\n".join(read_folder(find_game(market), tmp_path).warnings)

    return rows_and_notes


@pytest.mark.parametrize(
    ("text", "note"),
    [
        (f"hut,Hut,1,2,3\n{HEADER}\ninn,Inn,4,5,6", "read as rows: line 1."),
        (f"My cards\nhut,Hut,1,2,3\ninn,Inn,4,5,6\n{HEADER}", "read as rows: line 2, 3."),
        (f"Version,of,2,,\n{HEADER}\nhut,Hut,1,2,3\ninn,Inn,4,5,6", "taken for a title, and not read: line 1."),
        (f"{HEADER},Image,old cost\nhut,Hut,1,2,3,hut.png,9\ninn,Inn,4,5,6,,", "not read: 'Image', 'old cost'."),
        (f'{HEADER},notes\nhut,Hut,1,2,3,"slow\nkeep,Keep,1,1,1,6"\ninn,Inn,4,5,6,', "line 2: what looks like a"),
        (f'{HEADER},notes\nhut,Hut,1,2,3,"a, b,\nc, ""d"", e" \ninn,Inn,4,5,6,"Big" deal', ""),
        (f'{HEADER},notes\nhut,Hut,1,2,3,a;"b\ninn,Inn,4,5,6,', ""),
        (f"{HEADER}\nhut,Hut,\N{FULLWIDTH DIGIT ONE},2,3\ninn,Inn,4,5,6", ""),
        (f"{HEADER}\nhut,Hut,1,2,3\ninn,Inn,4,5,6\nTotal,,5,7,9", "line 4 was taken for totals, and not read"),
        (f"{HEADER}\nhut,Hut,1,2,3\ninn,Inn,4,5,6\n,Average:,2.5,,", "line 4 was taken for totals"),
        (f"{HEADER}\nhut,Hut,1,2,3\nLate cards,,,,\n{HEADER}\ninn,Inn,4,5,6", "line 3 was taken for a heading"),
        (f"{HEADER},,\nhut,Hut,1,2,3,,too good?\ninn,Inn,4,5,6,,", "under no heading was not read: column G"),
        (f"{HEADER}\nhut,Hut,1,2,3\ninn,Inn,4,5,6\n,,0,0,", ""),
        (f"{HEADER}\n,,(coins),(VP),\nhut,Hut,$1.00,2,3\ninn,Inn,4 €,5,6", "line 2 was taken for part of the header"),
        (f"{HEADER},Qty\nhut,Hut,1,2,3,1\nkeep,Keep,1,1,1,0\ninn,Inn,4,5,6,1.0", ""),
    ],
)
def test_every_row_is_read(text, note, read):
    rows, notes = read(text)
    assert rows == [HUT, INN]
    assert note in notes
    assert bool(notes) == bool(note)


def test_a_sorted_sheet_keeps_all_of_its_rows(tmp_path):
    analyzer.export("woodcraft", tmp_path)
    for path in tmp_path.glob("*.csv"):
        path.write_text("\n".join(sorted(path.read_text("utf-8").splitlines())), "utf-8")
    assert loaded("woodcraft", tmp_path) == loaded("woodcraft")


def test_a_quoted_name_may_hold_line_breaks_and_commas(read):
    assert read(f'{HEADER}\nal,"Al\nbold, quick, kind",1,2,3') == ([("al", "Al bold, quick, kind", 1, 2, 3)], "")


def test_a_blank_is_zero_where_that_is_allowed(read, tmp_path):
    rows, notes = read(f"hut,Hut,,2,\n{HEADER}\ninn,Inn,4,-,6\nwell,,,,")
    assert rows == [("hut", "Hut", 0, 2, 0), ("inn", "Inn", 4, 0, 6), ("well", "well", 0, 0, 0)]
    assert "line 4 has only an id" in notes
    (tmp_path / "cards.csv").unlink()
    (tmp_path / "buildings.csv").write_text("id,level,wood,sand,stone\nb1,,2,,2")
    refused = message("heroes", tmp_path)
    assert "column B (level): expected" in refused
    assert "(sand)" not in refused


def test_a_count_makes_copies(read):
    rows, notes = read(f"count,{HEADER}\n3,hut,Hut,1,2,3\n1,hut_2,Inn,4,5,6")
    assert [row[:3] for row in rows] == [
        ("hut", "Hut (hut)", 1),
        ("hut_2", "Inn", 4),
        ("hut_3", "Hut (hut_3)", 1),
        ("hut_4", "Hut (hut_4)", 1),
    ]
    assert "'hut_3', 'hut_4'" in notes


def test_a_count_fills_the_column_of_a_table_that_counts_copies(tmp_path):
    analyzer.export("dont", tmp_path)
    path = tmp_path / "items.csv"
    path.write_text(path.read_text("utf-8").replace("copies", "Qty", 1), "utf-8")
    assert loaded("dont", tmp_path) == loaded("dont")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f'{HEADER},notes\nhut,Hut,1,2,3,"slow\ninn,Inn,4,5,6,', "line 2 has a quotation mark that is never closed"),
        (f'{HEADER},notes\nhut,Hut,1,2,3,"slow\ninn,Inn,4,5,6,"fast\n', "line 2 has a quotation mark"),
        (f'{HEADER}\nhut,"Hut,1,2,3', "line 2 has a quotation mark"),
        (f"hut,Hut,1,2,3\nice,Ice,x,y,z\n{HEADER}", "line 2, column C (cost)"),
        (f"{HEADER}\nhut,Hut,12,3", "column E (income): expected a whole number"),
        (f"{HEADER},sorce\nhut,Hut,1,2,3,user", "Did you mean source?"),
        (f"{HEADER},cuont\nhut,Hut,1,2,3,2", "Did you mean count?"),
        (f"{HEADER},qty\nhut,Hut,1,2,3,", "column F (number of copies): expected a whole number from 0 to 40"),
        (f"{HEADER},qty,count\nhut,Hut,1,2,3,1,2", "is already column F"),
        (f"{HEADER},qty\nhut,Hut,1,2,3,40\ninn,Inn,4,5,6,40", "more than the limit of 40 rows"),
    ],
)
def test_what_is_in_doubt_is_refused(text, expected, market, tmp_path):
    (tmp_path / "cards.csv").write_text(text)
    assert expected in message(market, tmp_path)


def test_rows_of_one_name_are_told_apart_but_exported_as_written(read, market, tmp_path):
    rows, _ = read(f"{HEADER}\na,Bo,1,1,1\nb,bo,1,1,1\nc,Bo (a),1,1,1\nd,Cy,1,1,1")
    assert [row[1] for row in rows] == ["Bo (a) (a)", "bo (b)", "Bo (a) (c)", "Cy"]
    assert [card.name for card in loaded(market, tmp_path).book.tables["cards"]] == ["Bo", "bo", "Bo (a)", "Cy"]
    analyzer.export(market, tmp_path / "_again", rules=tmp_path)
    assert "\na,Bo,1,1,1,user\nb,bo," in (tmp_path / "_again" / "cards.csv").read_text()


@pytest.mark.parametrize("name", ["Léa", "Søren", "João", "Þór", "Œuf", "ÄÖÜ", "àéîõü", "5€ ½", "Šárka", "“Bär”"])
def test_windows_1252_reads_as_itself_and_is_named_as_a_guess(name, read):
    rows, notes = read(f"{HEADER}\nhut,{name},1,2,3\ninn,Inn,4,5,6\n", "cp1252")
    assert rows[0][1] == name
    assert "its encoding is a guess: Windows-1252" in notes


def test_a_sheet_of_russian_names_is_read(read):
    names = ["Хижина", "Старая мельница", "Рыбный рынок", "Дворец"]
    rows, notes = read("\n".join([HEADER, *(f"c{at},{name},1,2,3" for at, name in enumerate(names))]), "cp1251")
    assert [row[1] for row in rows] == names
    assert "Windows-1251, which gives 'Хижина'" in notes


@pytest.mark.parametrize(("name", "encoding"), [("Лея", "cp1251"), ("Léa", "mac_roman"), ("Paweł", "cp1250")])
def test_one_name_in_a_rare_encoding_is_shown_as_it_was_read(name, encoding, read):
    rows, notes = read(f"{HEADER}\nhut,{name},1,2,3", encoding)
    assert "its encoding is a guess" in notes
    assert repr(rows[0][1]) in notes


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("name", ["Bo", "ミラ", "§¶†‡©®" * 9])
def test_unicode_is_no_guess(name, encoding):
    text = f"{HEADER}\nhut,{name},1,2,3\n"
    assert decode(text.encode(encoding)) == (text, "")
