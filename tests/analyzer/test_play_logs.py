"""Logs of real play, in the forms that people keep them."""

import json
import zipfile
from datetime import date

import openpyxl
import pytest

from analyzer import InputError
from analyzer.inputs.plays import PlayerResult, read_plays
from analyzer.inputs.plays.records import score_of
from tests.support.rules import loaded

NAME = "Private-Person"


@pytest.fixture
def read(tmp_path):
    def log_of(*contents, game="brew"):
        paths = [tmp_path / f"log{number}" for number in range(len(contents))]
        for path, content in zip(paths, contents, strict=True):
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        rules = loaded(game)
        log = read_plays(rules.game, rules.book, paths)
        assert NAME.lower() not in repr(log).lower()
        return log

    return log_of


def column(log, field):
    return [[getattr(result, field) for result in play.results] for play in log.plays]


def bgg_play(number, players, title="Brew", **attributes):
    """Each player is (score, seat, role, win)."""
    entries = "".join(
        f'<player name="{NAME}" score="{score}" startposition="{seat}" color="{role}" win="{win}"/>'
        for score, seat, role, win in players
    )
    more = " ".join(f'{key}="{value}"' for key, value in attributes.items())
    return f'<play id="{number}" date="0000-00-00" {more}><item name="{title}"/><players>{entries}</players></play>'


def bgg(*plays):
    return f'<?xml version="1.0" encoding="utf-8"?>\n<plays username="{NAME}">{"".join(plays)}</plays>'


def bgstats(*plays, title="Brew"):
    games = [{"id": 1, "name": title}, {"id": 2, "name": "Brew Crafters"}]
    records = [{"uuid": str(number), "gameRefId": 1} | play for number, play in enumerate(plays)]
    return json.dumps({"games": games, "players": [{"id": 1, "name": NAME}], "plays": records})


BY_PLAYER = f"""Our evenings
Game #,Date,Player,Character,Turn order,Final score,Won?
1,2 May,{NAME},Wren,2,40+8,
,,B, MYLA,1st,50,x
2,2 May,{NAME},Lyric,1,47,
2,2 May,B,green,2,"52,0",
3,9 May,{NAME},Lello,1,gave up,
3,9 May,B,Wren,2,,
Average,,,,,49.25,
"""
BY_GAME = f"""Date;Player 1;Character 1;Score 1;Player 2;P2 character;P2 score;P3 score;Winner
2.5.;B;Myla;50;{NAME};wren;48;-;B
2.5.;{NAME};Lyric;47;B;;52;;
9.5.;{NAME};Lello;;B;Wren;;;
"""
BGG = bgg(
    bgg_play(1, [(48, 2, "Wren", 0), (50, 1, "Myla", 1)], quantity=53, length=60),
    bgg_play(2, [(47, 1, "Lyric", 0), (52, "", "Green", 0)], title="BREW (2021)"),
    bgg_play(3, [("3 stars", "", "", 0), (0, "", "", 0)]),
    bgg_play(4, [(9, 1, "", 1), (8, 2, "", 0)], incomplete=1),
    bgg_play(5, [(9, 1, "", 1), (8, 2, "", 0)], nowinstats=1),
    bgg_play(6, [], quantity=12),
    bgg_play(7, [(9, 1, "", 1), (8, 2, "", 0)], title="Brew Crafters"),
    bgg_play(8, [(70, 1, "", 1)]),
)
BGSTATS = bgstats(
    {"playerScores": [{"score": "50-2+", "role": "Wren"}, {"score": 50, "role": "Myla", "startPlayer": True}]},
    {"playerScores": [{"score": "47", "role": "Lyric", "startPosition": "1"}, {"score": "52", "winner": True}]},
    {"playerScores": [{"score": None}, {"score": ""}]},
    {"playerScores": [{"score": "1"}, {"score": "2"}], "ignored": True},
    {"playerScores": [{"score": "1"}, {"score": "2"}], "gameRefId": 2},
)
EXPECTED = [
    {PlayerResult(50, 1, "myla", 1), PlayerResult(48, 2, "wren", 0)},
    {PlayerResult(47, 1, "lyric", 0), PlayerResult(52, 2, None, 1)},
]
LOGS = {
    "a row a player": (BY_PLAYER, []),
    "a row a game": (BY_GAME, []),
    "bgg": (BGG, ["incomplete", "ignored", "no players", "another game", "too few or too many players"]),
    "bgstats": (BGSTATS, ["ignored", "another game"]),
}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("form", LOGS)
def test_each_form_gives_the_same_plays(form, encoding, read):
    text, reasons = LOGS[form]
    log = read(text.encode(encoding))
    assert [set(play.results) for play in log.plays] == EXPECTED
    assert [(play.players, play.length, play.team_won, play.winning_score) for play in log.plays] == [
        (2, None, None, 50),
        (2, None, None, 52),
    ]
    assert log.left_out == dict.fromkeys(["no result", *reasons], 1)


def test_a_workbook_is_read_from_the_games_own_sheet(read, tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["P1 score", "P2 score"])
    book.active.append([1, 2])
    sheet = book.create_sheet("Brew")
    sheet.append(["Date", "Game", "Player", "Character", "Seat", "Score"])
    for day, *cells in [(2, "A", "Myla", 1, 50), (2, NAME, "Wren", 2.0, 48), (9, "A", "Lyric", 1, "40+7")]:
        sheet.append([date(2026, 5, day), "Brew", *cells])
    sheet.append([None, None, NAME, None, None, 52])
    sheet.append([date(2026, 5, 9), "Azul", NAME, None, 1, 70])
    book.save(tmp_path / "scores.xlsx")
    log = read((tmp_path / "scores.xlsx").read_bytes())
    assert [set(play.results) for play in log.plays] == EXPECTED
    assert log.left_out == {"another game": 1}
    assert log.notes == ("log0: only sheet 2 of its 2 was read.",)


@pytest.mark.parametrize("form", LOGS)
def test_a_play_in_two_files_counts_once(form, read):
    text, reasons = LOGS[form]
    log = read(text, text)
    assert log.plays == read(text).plays
    assert log.left_out["already in another file"] == 3 + len(reasons)


def test_plays_that_only_look_alike_all_count(read):
    assert len(read("Result\nwon\nwon\nlost", "Result\nwon\nlost", game="dont").plays) == 5
    assert len(read(BGG, BGSTATS).plays) == 4


def test_an_unticked_box_is_no_player(read):
    log = read("P1 score,P1 won,P2 score,P2 won,P3 score,P3 won\n50,FALSE,50,TRUE,,FALSE")
    assert column(log, "win") == [[0, 1]]


def test_rows_above_a_sorted_header_are_read(read):
    assert column(read("Scores\n1,1,50\n1,2,48\nGame,Seat,Score"), "score") == [[50, 48]]


@pytest.mark.parametrize(
    ("text", "score"),
    [("-3", -3), ("10 + 5 - 2", 13), ("=1+2", 3), ("55,5", 55.5), ("64 pts", 64), ("7-", 7)]
    + [(text, None) for text in ("", "2*3", "1,000", "5 5", "nan", "1e3", "9" * 5000, "__import__('os')", "1--2")],
    ids=lambda value: str(value)[:20],
)
def test_a_score_is_a_number_or_a_sum(text, score):
    assert score_of(text) == score


@pytest.mark.parametrize(
    ("cells", "wins"),
    [
        ("50,50,40,", [0.5, 0.5, 0]),
        ("50,50,40,P2", [0, 1, 0]),
        ("50,45,40,3", [0, 0, 1]),
        ("50,45,40,1 & 2", [0.5, 0.5, 0]),
        ("50,?,40,", [None] * 3),
        ("?,?,?,1", [1, 0, 0]),
    ],
)
def test_a_marked_winner_outranks_the_scores_and_a_tie_is_shared(cells, wins, read):
    assert column(read(f"P1 score,P2 score,P3 score,Winner\n{cells}"), "win") == [wins]


@pytest.mark.parametrize(
    ("given", "seats"),
    [
        (("", "", ""), [None] * 3),
        (("", "1", ""), [None, 1, None]),
        (("3", "1", ""), [3, 1, 2]),
        (("1", "1", "2"), [None] * 3),
        (("0", "1", "2"), [None] * 3),
        (("1", "2", "7"), [None] * 3),
    ],
)
def test_no_seat_or_character_is_guessed(given, seats, read):
    log = read(
        bgg(bgg_play(1, [(9, seat, role, 0) for seat, role in zip(given, ("Myl", "Wren", "wren"), strict=True)]))
    )
    assert column(log, "seat") == [seats]
    assert column(log, "role") == [[None] * 3]


def test_two_plays_under_one_date_are_not_taken_for_one(read):
    log = read("Date,Player,Score\nMon,A,50\nMon,B,40\nMon,A,45\nMon,B,47\nTue,A,1\nTue,B,2")
    assert column(log, "score") == [[1, 2]]
    assert log.left_out == {"several plays under one date or number": 1}


def test_a_teams_sheet(read):
    text = 'Date,Characters,Result,Days,Finished\n1,"Ajax, Grub",Won,12,\n2,,lost,5,yes\n3,,,,\n4,,lost,2,no'
    log = read(text, game="dont")
    assert [(play.players, play.team_won, play.length) for play in log.plays] == [(4, True, 12), (4, False, 5)]
    assert column(log, "role")[0] == ["ajax", "grub", None, None]
    assert column(log, "win") == [[1] * 4, [0] * 4]
    assert log.left_out == {"no result": 1, "incomplete": 1}
    log = read("Players,Pet 1,Pet 2,Won,Length\n2,Wolf,Cat,x,45\n3,,,,50", game="heroes")
    assert [(play.players, play.team_won, play.length) for play in log.plays] == [(2, True, None), (3, False, None)]
    assert "may be minutes" in log.notes[0]


def test_an_unmarked_team_play_is_a_loss_only_in_a_log_that_marks_wins(read):
    title = "Minecraft: Heroes of the Village"
    won, blank = (bgg_play(win, [("", "", "Wolf", win), ("", "", "", 0)], title) for win in (1, 0))
    assert read(bgg(blank), game="heroes").left_out == {"no result": 1}
    log = read(bgg(won), bgg(blank), game="heroes")
    assert [play.team_won for play in log.plays] == [True, False]
    assert "counted as losses: 1." in log.notes[0]


def test_one_person_may_run_a_whole_team(read):
    scores = [{"role": "Ajax\N{FULLWIDTH SOLIDUS}Grub", "winner": True}]
    log = read(bgstats({"playerScores": scores}, title="Don\N{RIGHT SINGLE QUOTATION MARK}t Let It Die"), game="dont")
    assert column(log, "role") == [["ajax", "grub", None, None]]
    assert log.plays[0].team_won is True


def test_solo_plays_give_scores_and_no_win_by_default(read):
    log = read("Date,Score\nMon,101\nMon,122", game="woodcraft")
    assert [(play.players, play.team_won, play.results) for play in log.plays] == [
        (1, None, (PlayerResult(score, 1),)) for score in (101, 122)
    ]
    log = read(bgstats({"rounds": 14, "playerScores": [{"score": "99"}]}, title="Woodcraft"), game="woodcraft")
    assert [(play.length, play.team_won) for play in log.plays] == [(14, None)]


def test_a_guessed_encoding_is_named_without_an_example(read):
    (note,) = read(BY_PLAYER.replace(NAME, "Zoë").encode("cp1252")).notes
    assert "Windows-1252" in note
    assert "Zo" not in note


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("", "no line names its columns"),
        (f"Date,{NAME},B\nMon,50,40", "no column holds a result"),
        (f"Player,Score\n{NAME},50", "which rows belong to one play"),
        (f"Player,Score,Player,Score\n{NAME},1,B,2", "columns B and D have headers that mean the same"),
        (f'Game,Player,Score\n1,"{NAME},5\n1,B,4', "line 2 has a quotation mark"),
        ("Game,Score\n" + "1,1\n" * 50_001, "limit of 50,000 lines"),
        ("x" * (20 * 2**20 + 1), "limit of 20 MB"),
        (f"<div class='messagebox error'>{NAME}</div>", "error page"),
        (f"<plays><{NAME}></plays>", "not valid XML"),
        (f'<!DOCTYPE plays [<!ENTITY a "{NAME}">]><plays>&a;</plays>', "XML entities"),
        (f'{{"games": [], "plays": [{{"gameRefId": ["{NAME}"]}}]}}', "plays.0.gameRefId"),
        (f'{{"{NAME}": ' + "[" * 9000, "not an export of BG Stats"),
        ("PK\x03\x04" + NAME, "not a workbook that can be read"),
    ],
    ids=lambda value: value[:30],
)
def test_a_file_that_is_no_log_is_refused_without_quoting_it(content, expected, read):
    with pytest.raises(InputError, match=f"log0: .*{expected}") as refused:
        read(content)
    assert NAME not in str(refused.value)


def test_a_workbook_that_unpacks_past_the_limit_is_refused(read, tmp_path):
    with zipfile.ZipFile(tmp_path / "large.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", " " * 21 * 2**20)
    with pytest.raises(InputError, match="unpacked, it is larger"):
        read((tmp_path / "large.xlsx").read_bytes())
