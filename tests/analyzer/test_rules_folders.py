import csv
import errno
import io
import json
import shutil
from pathlib import Path

import pytest

import analyzer
from analyzer.inputs.catalog import find_game, installed_names
from analyzer.inputs.folder import read_folder
from analyzer.inputs.ranges import read_variations
from analyzer.inputs.rules import load_rules
from analyzer.render.files import as_spreadsheet_text
from tests.support.cli import refusal
from tests.support.rules import loaded, message

FIXTURES = Path(__file__).parents[1] / "fixtures"
FORMAT_1 = sorted((FIXTURES / "format-1" / "rules").glob("*"))


@pytest.fixture
def cards(market, tmp_path):
    analyzer.export(market, tmp_path, set="cards.inn.name=Café, “Zum Bären”")
    return tmp_path / "cards.csv"


def rows_in(path):
    return list(csv.reader(io.StringIO(path.read_text("utf-8-sig"))))


def written(rows, **dialect):
    page = io.StringIO()
    csv.writer(page, **{"lineterminator": "\n", **dialect}).writerows(rows)
    return page.getvalue()


def numbers_as(rows, spell):
    return [[spell(cell) if cell.isdigit() else cell for cell in row] for row in rows]


SAVED_AS = {
    "no mark": lambda rows: written(rows).encode(),
    "UTF-16": lambda rows: written(rows, delimiter="\t", lineterminator="\r\n").encode("utf-16"),
    "UTF-16 big-endian, no mark": lambda rows: written(rows).encode("utf-16-be"),
    "Windows-1252": lambda rows: written(rows, lineterminator="\r\n").encode("cp1252"),
    "old Mac": lambda rows: written(rows, lineterminator="\r").encode(),
    "decimal commas": lambda rows: written(numbers_as(rows, "{},0".format), delimiter=";").encode(),
    "decimal points": lambda rows: written(numbers_as(rows, "{}.00".format)).encode(),
    "separator line": lambda rows: b"sep=;\r\n" + written(rows, delimiter=";").encode(),
    "all quoted": lambda rows: written(rows, quoting=csv.QUOTE_ALL).encode(),
    "letter case": lambda rows: written(
        [list(map(str.upper, rows[0]))] + [[row[0].title(), *row[1:-1], row[-1].upper()] for row in rows[1:]]
    ).encode(),
    "stray spaces": lambda rows: written([[f" {cell}\u00a0 " for cell in row] for row in rows]).encode(),
    "empty rows and columns": lambda rows: written(
        [[], *(["", *row, "", ""] for row in rows[:5]), [""] * 9, *(["", *row] for row in rows[5:]), []]
    ).encode(),
    "reordered columns": lambda rows: written([row[::-1] for row in rows]).encode(),
    "reordered rows": lambda rows: written([rows[0], *rows[:0:-1]]).encode(),
    "notes": lambda rows: written([[*rows[0], "Notes"], *([*row, "too, good;\nfix"] for row in rows[1:])]).encode(),
    "title": lambda rows: written([["My cards; cost, name and so on"], [], *rows]).encode(),
    "no source": lambda rows: written([row[:-1] for row in rows]).encode(),
}


@pytest.mark.parametrize("how", SAVED_AS)
def test_a_file_as_people_save_it_gives_the_same_rules(how, market, cards):
    clean = loaded(market, cards.parent)
    cards.write_bytes(SAVED_AS[how](rows_in(cards)))
    assert loaded(market, cards.parent).book == clean.book
    assert "Café, “Zum Bären”" in [card.name for card in clean.book.tables["cards"]]


@pytest.mark.parametrize("name", installed_names())
def test_an_untouched_export_is_the_built_in_game(name, tmp_path):
    analyzer.export(name, tmp_path)
    assert {"rules.toml", "bots.toml", "study.toml"} <= {path.name for path in tmp_path.iterdir()}
    exported, own = loaded(name, tmp_path), loaded(name)
    assert (exported.book, exported.option_sources) == (own.book, own.option_sources)
    assert exported.packed.tobytes() == own.packed.tobytes()


@pytest.mark.compiles
@pytest.mark.parametrize("name", installed_names())
def test_an_untouched_export_plays_the_same_games(name, tmp_path):
    analyzer.export(name, tmp_path)
    exported, shipped = (json.dumps(analyzer.run(name, games=40, rules=each).to_dict()) for each in (tmp_path, None))
    assert exported.replace(f" --rules {tmp_path}", "") == shipped


def test_rows_can_be_changed_added_and_removed_and_are_marked(market, cards):
    rows = [row for row in rows_in(cards) if row[0] != "bank"] + [["keep", "Keep", "9", "9", "0", ""]]
    rows[1][2] = "7"
    cards.write_text(written(rows), "utf-8")
    sources = {card.id: card.source for card in loaded(market, cards.parent).book.tables["cards"]}
    assert "bank" not in sources
    assert {name for name, source in sources.items() if source == "user"} == {"stall", "inn", "keep"}
    changes = analyzer.whatif(market, against=cards.parent, games=10).meta["changes"]
    assert changes.keys() == {"cards.stall.cost", "cards.inn.name", "cards.bank", "cards.keep"}


def test_the_stand_in_warning_goes_once_none_is_left(tmp_path):
    analyzer.export("heroes", tmp_path)
    assert "stand-ins" in analyzer.show("heroes", rules=tmp_path).findings[-1]
    for path in tmp_path.glob("*.csv"):
        path.write_text(path.read_text("utf-8").replace("stand-in", "user"), "utf-8")
    rules = loaded("heroes")
    texts = rules.book.options.texts()
    lines = (f'{name} = {{ value = "{texts[name]}", source = "user" }}' for name in rules.stand_in_options)
    (tmp_path / "rules.toml").write_text("\n".join(lines))
    answer = analyzer.show("heroes", rules=tmp_path)
    assert answer.meta["stand_ins"] == []
    assert "Caution" not in answer.text()


def test_all_faults_are_listed_at_once_with_their_places(market, cards):
    rows = rows_in(cards)
    rows[2][2], rows[4][3], rows[5][0], rows[6][4] = "lots", "1.000", "stall", "2.5"
    cards.write_text(written(rows), "utf-8")
    (cards.parent / "rules.toml").write_text("wage = 3\nronds = 4\nlate_coins = 99\n")
    (cards.parent / "bots.toml").write_text("[mine]\npoint = 1\ncoins = 2\n")
    faults = message(market, cards.parent)
    assert faults.startswith("The rules have 7 faults:")
    for expected in (
        "cards.csv, line 3, column C (cost): expected a whole number from 0 to 99, but got 'lots'",
        "cards.csv, line 5, column D (points): expected a whole number from 0 to 99, but got '1.000'",
        "cards.csv, line 6, column A (id): the id stall is already used (cards.csv, line 2",
        "cards.csv, line 7, column E (income)",
        "rules.toml, line 2 (ronds): Unknown option of market 'ronds'. Did you mean rounds?",
        "rules.toml, line 3 (late_coins): expected a whole number from 0 to 20",
        "bots.toml, line 3 (coins): Unknown bot weight of market 'coins'. Did you mean coin?",
    ):
        assert expected in faults


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("cards.csv", "id,name,cots,points,income\na,A,1,1,1", "Did you mean cost?"),
        ("cards.csv", "id,name,points,income\na,A,1,1", "the column cost is missing"),
        ("cards.csv", "name,cost,points,income\nA,1,1,1", "the column id is missing. Add a column headed id"),
        ("cards.csv", "id,name,cost,cost,points,income\na,A,1,2,1,1", "already column C"),
        ("cards.csv", "id,name,cost,points,income\na,A,1,5,1,1", "column F: '1' stands under no heading"),
        ("cards.csv", 'id,name,cost,points,income\na,"A,1,1,1\nb,B,1,1,1', "never closed"),
        ("cards.csv", "id,name,cost,points,income\n", "expected 1 to 40 rows, but got 0"),
        ("cards.csv", "id,name,cost,points,income\nall,A,1,1,1", "cannot be an id"),
        ("cards.csv", "id,name,cost,points,income\n" + "a,A,1,1,1\n" * 6000, "limit of 5,000 lines"),
        ("cards.csv", "x" * (2**20 + 1), "limit of 1 MB"),
        ("cards.csv", "", "no line names its columns"),
        ("cards.csv", "PK\x03\x04", "save it as CSV"),
        ("card.csv", "id", "Did you mean cards.csv?"),
        ("cards.xlsx", "", "Save it as cards.csv"),
        ("cards.csv.txt", "", "Save it as cards.csv"),
        ("rules.toml", "wage = three", "line 1"),
        ("rules.toml", 'game = "brew"', "this file is for 'brew'"),
        ("rules.toml", "format = 2", "reads format 1"),
        ("bots.toml", "[random]\nslip = 0", "already is a bot"),
        ("rules.toml", "a" + ".a" * 50_000 + " = 1", "line 1 has a key of more than 30 dotted parts"),
        ("bots.toml", "[mine]\n[a" + ' . "a"' * 50_000 + "]", "line 2 has a key of more than 30"),
        ("rules.toml", "wage = " + "9" * 5000, "line 1 has a number of more than 300 digits"),
        ("rules.toml", "format = 0x" + "f" * 5000, "line 1 has a number of more than 300 digits"),
        ("rules.toml", "".join(f"k{number} = 1\n" for number in range(50_000)), "Unknown option of market 'k0'"),
        ("cards.csv", "id,name,cost,points,income\na,A,1,1," + "9" * 5000, "column E (income): expected a whole"),
        ("cards.csv", "id,name,cost,points,income" + "," * 20_000, "limit of 16,384 columns"),
        ("deck.csv", "id,name,cost,points,income\na,A,1,1,1", "Save it as cards.csv"),
        ("rule.toml", "wage = 3", "Did you mean rules.toml?"),
    ],
    ids=lambda value: value[:30],
)
def test_a_file_that_is_wrong_is_never_ignored(name, content, expected, market, tmp_path):
    (tmp_path / name).write_text(content)
    assert expected in message(market, tmp_path)


def test_what_is_left_out_keeps_its_default_and_set_goes_last(market, tmp_path):
    (tmp_path / "Rules.TOML").write_text('format = "1"\nWAGE = 5.0\nrounds\u00a0= 3\n', "utf-8")
    rules = loaded(market, tmp_path, "rounds+=1", "cards.all.cost-=1")
    assert rules.book.options.texts() == {"rounds": "4", "wage": "5", "late_coins": "0"}
    assert [card.cost + 1 for card in rules.book.tables["cards"]] == [
        card.cost for card in loaded(market).book.tables["cards"]
    ]


@pytest.mark.parametrize("word", ["TRUE", "Yes", "on", "1"])
def test_a_switch_has_several_spellings(word):
    assert loaded("dont", None, f"hindrance={word}").book.options.hindrance is True


def test_export_never_overwrites_edits_without_force(market, cards):
    edited = cards.read_bytes()
    (cards.parent / "rules.toml").unlink()
    assert "cards.csv" in refusal("export", market, cards.parent)
    assert cards.read_bytes() == edited
    assert not (cards.parent / "rules.toml").exists()
    analyzer.export(market, cards.parent, force=True)
    assert loaded(market, cards.parent).book == loaded(market).book


@pytest.mark.parametrize("name", ["=HYPERLINK(1)", "+1 coin", "-x", "@me", "'tis", "'=1"])
def test_exported_text_cannot_run_as_a_formula_and_reads_back(name, market, tmp_path):
    analyzer.export(market, tmp_path, set=f"cards.stall.name={name}")
    assert rows_in(tmp_path / "cards.csv")[1][1] == f"'{name}"
    assert loaded(market, tmp_path).book.tables["cards"][0].name == name


def test_another_deck_seed_replaces_only_the_tables_that_were_not_edited(tmp_path):
    analyzer.export("woodcraft", tmp_path)
    assert loaded("woodcraft", tmp_path, "deck_seed=7").book == loaded("woodcraft", None, "deck_seed=7").book
    rows = rows_in(tmp_path / "orders.csv")
    (tmp_path / "orders.csv").write_text(written(rows[:-1]), "utf-8")
    rules = loaded("woodcraft", tmp_path, "deck_seed=7")
    assert rules.book.tables["orders"] == loaded("woodcraft").book.tables["orders"][:-1]
    assert "orders.csv is edited" in rules.warnings[0]


@pytest.mark.parametrize("folder", FORMAT_1, ids=lambda path: path.name)
def test_a_rules_folder_of_format_1_opens_whole(folder):
    book = loaded(folder.name, folder).book
    for path in folder.glob("*.csv"):
        stored = list(csv.DictReader(io.StringIO(path.read_text("utf-8-sig"))))
        read = {
            row.id: {name: as_spreadsheet_text(text) for name, text in row.texts().items()}
            for row in book.tables[path.stem]
        }
        assert all(read[row["id"]].items() >= (row | {"source": read[row["id"]]["source"]}).items() for row in stored)


@pytest.mark.compiles
@pytest.mark.parametrize("folder", FORMAT_1, ids=lambda path: path.name)
def test_a_rules_folder_of_format_1_plays(folder, tmp_path):
    shutil.copytree(folder, tmp_path / "rules")
    assert analyzer.run(folder.name, rules=tmp_path / "rules", games=8).meta["unfinished"] == 0


def test_other_things_in_a_folder_are_left_alone_with_a_note(market, cards):
    clean = loaded(market, cards.parent)
    others = {
        "README.md": "# A report",
        "index.html": "<p>",
        "card.csv": "variant,deal,index,seat\nbase,0,0,1\n",
        "bots2.toml": "[tuned]\npoint = 1\n",
        "study.png": "",
    }
    for name, content in others.items():
        (cards.parent / name).write_text(content)
    (cards.parent / "run").mkdir()
    (cards.parent / "study.toml").unlink()
    assert loaded(market, cards.parent) == clean
    (note,) = read_folder(find_game(market), cards.parent).warnings
    assert all(repr(name) in note for name in [*others, "run"])
    shutil.copy(cards, cards.parent / "card.csv")
    assert "Did you mean cards.csv?" in message(market, cards.parent)


@pytest.mark.parametrize("method", ["iterdir", "is_file", "exists"])
def test_a_folder_that_cannot_be_read_is_refused(method, market, cards, monkeypatch):
    def denied(_path):
        raise PermissionError(errno.EACCES, "Permission denied")

    game = find_game(market)
    (cards.parent / "todo.txt").touch()
    with monkeypatch.context() as patched:
        patched.setattr(Path, method, denied)
        refused = message(game, cards.parent)
    assert refused == f"Cannot read the rules folder {cards.parent}: Permission denied."


@pytest.mark.parametrize(
    ("path", "cause"), [("~no-such-user/x", "home folder"), ("a\0b", "character"), ("x" * 5000, "too long")], ids="abc"
)
def test_a_path_that_cannot_be_used_is_refused(path, cause):
    assert cause in message("pig", Path(path))
    with pytest.raises(analyzer.InputError, match=cause):
        analyzer.export("pig", path)


@pytest.mark.parametrize(
    "call",
    [
        lambda: load_rules(find_game("pig"), None, "goal=" + "9" * 5000),
        lambda: load_rules(find_game("pig"), None, "goal+=" + "9" * 5000),
        lambda: load_rules(find_game("pig"), None, {"goal": [10**5000]}),
        lambda: load_rules(find_game("pig"), 10**5000),
        lambda: load_rules(find_game("pig"), "9" * 5000),
        lambda: read_variations("goal=1.." + "9" * 5000),
        lambda: read_variations("goal=" + "1," * 200_000),
        lambda: read_variations({"goal": [10**5000]}),
        lambda: read_variations({"goal": range(10**15)}),
    ],
)
def test_a_number_or_list_past_all_limits_gets_a_short_refusal(call):
    with pytest.raises(analyzer.InputError, match=r"^.{20,250}$"):
        call()


def test_variants_share_the_tables_that_they_do_not_change():
    game = find_game("brew")
    one, other = (load_rules(game, None, f"characters.myla.cost={cost}") for cost in (1, 3))
    assert one.book.tables["potions"] is other.book.tables["potions"]
    assert one.book.tables["characters"] != other.book.tables["characters"]
    again = load_rules(game, None, "characters.myla.cost=1")
    assert again.book is one.book
    assert again.packed is not one.packed
