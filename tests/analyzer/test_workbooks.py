"""Rules in a workbook give the very answer of the same rules as CSV, and an answer can be written as a workbook."""

import datetime
import json
import shutil
import subprocess
import zipfile

import openpyxl
import pytest

import analyzer
from analyzer.inputs.catalog import find_game, installed_names
from analyzer.inputs.folder import read_folder
from tests.support.cli import invoke, output_of, refusal
from tests.support.rules import loaded, message

FORMULA = '=HYPERLINK("x")'


@pytest.fixture(scope="module")
def exported(market, tmp_path_factory):
    path = tmp_path_factory.mktemp("exported") / "market.xlsx"
    analyzer.export(market, path)
    return path


def edited(source, target, edit):
    book = openpyxl.load_workbook(source)
    edit(book)
    book.save(target)
    return target


def same_rules(one, other):
    return (one.book, one.option_sources, one.stand_in_cells) == (
        other.book,
        other.option_sources,
        other.stand_in_cells,
    )


def typing(sheet, **cells):
    def edit(book):
        for place, value in cells.items():
            book[sheet][place] = value

    return edit


@pytest.fixture(scope="module")
def resaved(market, exported, tmp_path_factory):
    """A folder in which LibreOffice has opened workbooks and saved them, as xlsx and as ods."""
    if not shutil.which("localc"):
        pytest.skip("LibreOffice Calc is not installed")
    folder = tmp_path_factory.mktemp("office")
    analyzer.export("heroes", folder / "heroes.xlsx", set=["mobs.m5.value=6", "tiles.t2.wood+=1"])
    analyzer.export("dont", folder / "dont.xlsx")

    def design(book):
        typing("cards", B2=None, C2="=0.1*3*10", D2='=IF(C2>9,1,"")', E3="=options!B3-1", H3="=1/0", G1="Notes")(book)
        book["cards"]["B2"], book["cards"]["B2"].data_type = FORMULA, "s"
        book["cards"].merge_cells("E4:E5")
        book["cards"].row_dimensions[6].hidden = True
        book["options"]["B2"] = "=2*3"

    edited(exported, folder / "designed.xlsx", design)
    edited(exported, folder / "faulty.xlsx", typing("cards", C2="=1/0", D3=datetime.date(2024, 1, 2)))
    for format in ("xlsx", "ods"):
        profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
        command = ["soffice", profile, "--headless", "--convert-to", format, "--outdir", folder / "saved"]
        subprocess.run([*command, *folder.glob("*.xlsx")], check=True, capture_output=True, timeout=300)
    return folder / "saved"


@pytest.mark.parametrize("format", ["xlsx", "ods"])
def test_what_libreoffice_saves_gives_the_answer_of_the_same_rules_as_csv(format, resaved, market, tmp_path):
    changes = ["rounds=6", f"cards.stall.name={FORMULA}", "cards.stall.cost=3", "cards.cart.income=2"]
    analyzer.export(market, tmp_path / "market", set=changes)
    answers = [
        analyzer.run(market, games=200, rules=path) for path in (resaved / f"designed.{format}", tmp_path / "market")
    ]
    assert answers[0].to_dict() == answers[1].to_dict() != analyzer.run(market, games=200).to_dict()
    assert same_rules(loaded(market, resaved / f"designed.{format}"), loaded(market, tmp_path / "market"))
    assert "read all the same: row 6" in " ".join(
        read_folder(find_game(market), resaved / f"designed.{format}").warnings
    )


@pytest.mark.parametrize("format", ["xlsx", "ods"])
def test_what_libreoffice_saves_has_the_same_stand_ins_as_csv(format, resaved, tmp_path):
    analyzer.export("heroes", tmp_path, set=["mobs.m5.value=6", "tiles.t2.wood+=1"])
    assert same_rules(loaded("heroes", resaved / f"heroes.{format}"), loaded("heroes", tmp_path))
    cautions = [analyzer.show("heroes", rules=path).findings[-1] for path in (resaved / f"heroes.{format}", tmp_path)]
    assert cautions[0] == cautions[1]
    assert "stand-in" in cautions[0]
    assert same_rules(loaded("dont", resaved / f"dont.{format}"), loaded("dont"))
    assert read_folder(find_game("dont"), resaved / f"dont.{format}").warnings == []


@pytest.mark.parametrize("format", ["xlsx", "ods"])
def test_a_failed_formula_and_a_date_are_named_by_sheet_and_cell(format, resaved, market):
    faults = message(market, resaved / f"faulty.{format}")
    assert f"faulty.{format}, sheet cards, cell C2: its formula gives the error #DIV/0!" in faults
    assert f"faulty.{format}, sheet cards, cell D3: the spreadsheet has made this a date" in faults


@pytest.mark.parametrize("name", [name for name in installed_names() if name != "dont-let-it-die"])
def test_an_untouched_workbook_is_the_built_in_game(name, tmp_path):
    analyzer.export(name, tmp_path / "rules.xlsx")
    assert same_rules(loaded(name, tmp_path / "rules.xlsx"), loaded(name))
    assert read_folder(find_game(name), tmp_path / "rules.xlsx").warnings == []


def test_a_sheet_has_a_frozen_header_that_explains_it_and_drop_down_lists(exported):
    book = openpyxl.load_workbook(exported)
    cards = book["cards"]
    assert [cell.value for cell in cards[1]] == ["id", "name", "cost", "points", "income", "source"]
    assert (cards.freeze_panes, cards["C1"].comment.text) == (
        "B2",
        "Coins to buy it. Takes a whole number from 0 to 99.",
    )
    rules = {str(rule.sqref)[0]: rule for rule in cards.data_validations.dataValidation}
    sheet, cells = rules["F"].formula1.split("!")
    assert [cell.value for (cell,) in book[sheet.strip("'")][cells]] == ["rules", "stand-in", "user"]
    assert (rules["C"].type, rules["C"].formula2) == ("whole", "99")


def titled(book):
    for name in ("cards", "options"):
        book[name].insert_rows(1, 3)
        book[name].insert_cols(1)
        book[name]["B1"], book[name]["B2"], book[name]["C2"] = "My market game", "Version", 3
        book[name].merge_cells("B1:E1")


def with_headings(book):
    book["cards"].insert_rows(5, 2)
    book["cards"]["A6"] = "Dear"
    book["cards"].merge_cells("A6:F6")
    book["cards"].append(["Total", None, "=SUM(C2:C27)", "=SUM(D2:D27)"])


def renamed(book):
    book["cards"].title, book["options"].title = "Cards ", " OPTIONS"


def with_own_sheets(book):
    book.copy_worksheet(book["cards"])["C2"] = "old"
    book.create_sheet("Playtests", 0).append([datetime.date(2024, 1, 2), "=1/0"])


def bare(book):
    for name in set(book.sheetnames) - {"cards"}:
        del book[name]


TYPED = {
    "numbers as text": typing("cards", C2="2", C3=" 2,0\u00a0", C4="'3", C5=3.0000000000000004),
    "blanks and dashes": typing("cards", D2=None, E3="-"),
    "notes": typing("cards", G1="Notes", G2="=A1", G3=datetime.date(2024, 1, 2), K7="scribble"),
    "boxes ticked below": typing("cards", C30=0, D31=False),
    "merged down": lambda book: book["cards"].merge_cells("C2:C3"),
    "hidden": lambda book: setattr(book["cards"].row_dimensions[3], "hidden", True),
    "titled": titled,
    "headings and totals": with_headings,
    "renamed": renamed,
    "own sheets": with_own_sheets,
    "bare": bare,
}


@pytest.mark.parametrize("how", TYPED)
def test_a_sheet_as_people_type_it_gives_the_same_rules(how, market, exported, tmp_path):
    path = edited(exported, tmp_path / "rules.xlsx", TYPED[how])
    assert "cards" in read_folder(find_game(market), path).draft.tables
    assert same_rules(loaded(market, path), loaded(market))


def test_a_ticked_box_is_a_switch_and_a_stand_in_option_can_be_confirmed(tmp_path):
    analyzer.export("heroes", tmp_path / "rules.xlsx")
    guess = loaded("heroes").stand_in_options[0]

    def edit(book):
        rows = {row[0].value: row for row in book["options"]}
        rows["pets"][1].value, rows[guess][2].value = False, "user"

    rules = loaded("heroes", edited(tmp_path / "rules.xlsx", tmp_path / "rules.xlsx", edit))
    assert (rules.book.options.pets, rules.option_sources[guess]) == (False, "user")


def as_percent(book):
    book["cards"]["C2"], book["cards"]["C2"].number_format = 1, "0%"


@pytest.mark.parametrize(
    ("edit", "expected"),
    [
        (typing("cards", C3="lots"), "rules.xlsx, sheet cards, cell C3 (cost): expected a whole number from 0 to 99"),
        (typing("cards", C3=2.5), "cell C3 (cost): expected a whole number from 0 to 99, but got '2.5'"),
        (typing("cards", C3="=1+1"), "sheet cards, cell C3: this formula has no stored value"),
        (typing("cards", A3=datetime.time(2, 1)), "cell A3: the spreadsheet has made this a date or a time"),
        (typing("cards", C1="cots"), "sheet cards, cell C1: Unknown column 'cots'. Did you mean cost?"),
        (typing("options", B2=99), "sheet options, cell B2 (rounds): expected a whole number from 1 to 30"),
        (typing("options", B2=None), "cell B2 (rounds): expected a whole number from 1 to 30, but got nothing"),
        (typing("options", B2="=4"), "sheet options, cell B2: this formula has no stored value"),
        (typing("options", A2="ronds"), "Did you mean rounds?"),
        (typing("options", A3="rounds"), "cell B3: the option 'rounds' is given twice"),
        (typing("options", B1="v2"), "sheet options: expected one line that names each of its columns once"),
        (typing("_playtest", B3="brew"), "this file is for 'brew'"),
        (as_percent, "but got '100%'"),
        (lambda book: book["cards"].merge_cells("C2:D2"), "cell D2: it is merged with C2"),
        (lambda book: setattr(book["cards"], "title", "Card"), "Did you mean cards?"),
        (lambda book: setattr(book["cards"], "title", "Sheet1"), "sheet Sheet1: this sheet is not read. Rename it"),
    ],
)
def test_what_is_in_doubt_is_refused_with_its_sheet_and_cell(edit, expected, market, exported, tmp_path):
    assert expected in message(market, edited(exported, tmp_path / "rules.xlsx", edit))


def test_the_zero_that_a_program_stores_for_a_formula_is_no_value(market, exported, tmp_path):
    source = edited(exported, tmp_path / "source.xlsx", typing("cards", C3="=1+1"))
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(tmp_path / "rules.xlsx", "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b"<v />", b"<v>0</v>").replace(b"<v></v>", b"<v>0</v>"))
    assert openpyxl.load_workbook(tmp_path / "rules.xlsx", data_only=True)["cards"]["C3"].value == 0
    assert "cell C3: this formula has no stored value" in message(market, tmp_path / "rules.xlsx")


def test_a_file_that_is_no_whole_workbook_is_named(market, exported, tmp_path):
    whole = exported.read_bytes()
    for name, content, expected in (
        ("half.xlsx", whole[: len(whole) // 2], "not a workbook that can be read"),
        ("empty.xlsx", b"", "no workbook, or not a whole one"),
        ("old.xls", b"\xd0\xcf\x11\xe0" + bytes(600), "old xls format; save it as xlsx"),
        ("~$rules.xlsx", b"\x05Owner", "only marks a workbook as open"),
    ):
        (tmp_path / name).write_bytes(content)
        assert expected in message(market, tmp_path / name)
    assert "No such file" in message(market, tmp_path / "absent.xlsx")
    assert "For a workbook, give its name" in message(market, exported.parent)


def test_export_keeps_an_edited_workbook_and_the_users_bots(market, exported, tmp_path):
    analyzer.export(market, exported)
    path = edited(exported, tmp_path / "rules.xlsx", typing("cards", C2=9))
    assert "Nothing was written" in refusal("export", market, path)
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "bots.toml").write_text("[miser]\nabout = '12'\ncoin = 0.30000000000000004\n")
    analyzer.export(market, path, force=True, rules=tmp_path / "mine")
    assert read_folder(find_game(market), path).strategies == {"miser": {"about": "12", "coin": 0.1 + 0.2}}


def test_studies_saved_runs_and_whatif_take_a_workbook(tmp_path):
    analyzer.export("pig", tmp_path / "short.xlsx", set="goal=30")
    assert analyzer.whatif("pig", against=tmp_path / "short.xlsx", games=10).meta["changes"].keys() == {"goal"}
    saved = analyzer.run("pig", rules=tmp_path / "short.xlsx", games=10, save=tmp_path / "run")
    assert analyzer.run("pig", set="goal=30", games=10, save=tmp_path / "run").rows == saved.rows
    (tmp_path / "study.toml").write_text('game = "pig"\nrules = "short.xlsx"\n[[question]]\nask = "run"')
    report = analyzer.report(tmp_path / "study.toml", tmp_path / "report", games=10)
    assert report.meta["rules_hash"] == saved.meta["rules_hash"]


def test_an_answer_is_written_as_a_workbook_in_which_text_stays_text(market, tmp_path):
    asked = ("impact", market, "-n", 8, "--set", f"cards.inn.name={FORMULA}", "--seed", 2**62)
    assert "Mill" in output_of(*asked, "--format", "xlsx", "-o", tmp_path / "answer.xlsx")
    output_of(*asked, "-o", tmp_path / "answer.json")
    book, answer = openpyxl.load_workbook(tmp_path / "answer.xlsx"), json.loads((tmp_path / "answer.json").read_text())
    header, *lines = book["results"].values
    assert [dict(zip(header, line, strict=True)) for line in lines] == list(map(pytest.approx, answer["results"]))
    cells = [cell for sheet in book for row in sheet for cell in row]
    assert not any(cell.data_type == "f" for cell in cells)
    assert {FORMULA, str(2**62), *answer["findings"]} <= {cell.value for cell in cells}


def test_an_answer_replaces_only_another_answer(market, exported, tmp_path):
    before = exported.read_bytes()
    assert "this command reads it" in refusal("show", market, "--rules", exported, "-o", exported)
    assert "a workbook of your own" in refusal("show", market, "-o", exported)
    assert "this command reads it" in refusal("show", market, "-o", market / "data" / "cards.csv")
    assert "Add -o FILE.xlsx" in refusal("show", market, "--format", "xlsx")
    assert "named as xlsx" in refusal("show", market, "--format", "csv", "-o", tmp_path / "a.xlsx")
    assert exported.read_bytes() == before
    assert [invoke("show", market, "-o", tmp_path / "a.xlsx").exit_code for _ in range(2)] == [0, 0]
