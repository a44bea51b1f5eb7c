"""A result is taken when all of it is understood, and is otherwise asked about."""

import re
from datetime import date

import pytest

from scorekeeper.importer.choices import Reading, Role
from tests.importer.install import Unsettled
from tests.importer.samples import asked, only, read, sample, text, workbook

NAMES = ("Ann", "Bob", "Cleo", "Dev")
TOTALS = [(35, 102, 11, 34), (102, 10, 25, 19), (48, 61, 104, 47)]
DAYS = ["2023-12-25", "2024-04-07", "2024-07-04"]
MARCH = ["2025-03-01", "2025-03-08", "2025-03-15"]


def lines(layout="{day}: {pairs}", days=DAYS, names=NAMES, between=", "):
    pairs = (between.join(map("{} {}".format, names, totals)) for totals in TOTALS)
    return "".join(
        layout.format(day=day, pairs=own) + "\n" for day, own in zip(days, pairs, strict=True)
    )


def blocks(*headings):
    return lines("{day}\n{pairs}\n", headings, between="\n")


def table(days=DAYS, **more):
    rows = zip(days, *zip(*TOTALS, strict=True), *more.values(), strict=True)
    return text(("Date", *NAMES, *more), *rows)


def taken(data, **choices):
    """The dates and totals of a file that raises no question."""
    assert asked(data, **choices) == []
    games = [found.game for found in read(data, **choices).games]
    return [game.day and str(game.day) for game in games], [game.sheet.totals for game in games]


@pytest.mark.parametrize(
    ("name", "days", "first"),
    [
        ("month-first-lines.txt", DAYS, "Ann"),
        ("day-first-lines.txt", DAYS, "Ann"),
        ("two-word-names.txt", DAYS, "Aunt Ann"),
        ("scores-in-one-cell.csv", DAYS, "Ann"),
        ("headings-over-blocks.txt", [None] * 3, "Ann"),
        ("every-game-we-play.csv", MARCH, "Ann"),
        ("win-flag-per-seat.csv", MARCH, "Ann"),
        ("year-apart.csv", DAYS, "Ann"),
        ("italian-dates.csv", ["2025-06-14", "2025-06-21", "2025-07-05"], "Anna"),
    ],
)
def test_each_sample_log_is_taken_with_no_question(name, days, first):
    assert taken(sample(name)) == (days, TOTALS)
    assert {found.game.names[0] for found in read(sample(name)).games} == {first}


@pytest.mark.parametrize(
    "data",
    [
        lines(between=" "),
        lines('{day},"{pairs}"', days=[45285, 45389, 45477]),
        lines("{day}: {pairs}.").replace(", Dev", " and Dev"),
        lines("{day} at the cabin: {pairs} (it rained)"),
        lines(days=["25th December 2023", "Sunday 7 Apr 24", "4. Juli 2024"]),
        lines(
            days=["Dec 25 2023", "7 April 2024", "July 4, 2024"], names=("May", "June", "Jan", "Bo")
        ),
        "No,Date,Scores,Notes\n" + lines('1,{day},"{pairs}",Rain'),
        "2023\n" + lines(days=["Dec 25", "Apr 7", "Jul 4"]).replace("Apr", "\n2024\nApr"),
        table(["25.12.", "7.4.", "4.7."], Anno=[2023, 2024, ""]),
        lines(days=["Dec 25 ’23", "April the 7th, 2024", "Jul 4 '24"]),
        lines(days=["2023, Dec 25", "2024, Apr 7", "Jul 4 (2024)"]),
        table([day.replace("-", ",") for day in DAYS]).replace("Date", "Year,Month,Day"),
        table(Where=["Home", "Lake", "Home"], Start=["19:30"] * 3, Session=["Evening"] * 3),
    ],
)
def test_other_clean_logs_are_taken_with_no_question(data):
    assert taken(data) == (DAYS, TOTALS)


def test_a_typed_line_with_no_date_takes_none_from_the_line_above():
    assert taken(lines(days=[DAYS[0], "Easter", DAYS[2]]))[0] == [DAYS[0], None, DAYS[2]]


def test_the_number_of_a_line_makes_no_date_with_a_player_called_may():
    data = lines("{day}. {pairs}", days=[1, 2, 3], names=("May", *NAMES[1:]))
    assert taken(data) == ([None] * 3, TOTALS)


def test_a_first_player_may_score_much_the_same_twice():
    totals = [(100, 18, 60, 47), (101, 26, 75, 36)]
    assert taken(text(NAMES, *totals))[1] == totals


def test_the_only_result_of_a_file_is_taken_though_all_its_names_are_new():
    assert taken(text(NAMES, (41, 101, 23, 67))) == ([None], [(41, 101, 23, 67)])


def test_scores_may_be_typed_into_one_cell_of_a_workbook():
    rows = [line.split(": ") for line in lines().splitlines()]
    assert taken(workbook(Log=[("Date", "Scores"), *rows])) == (DAYS, TOTALS)


UNCLEAR = {
    "Row 2: not all of “2024-04-07: Ann 102, Bob, Cleo": lines().replace("Bob 10,", "Bob,"),
    "Row 1: not all of “25 Dezz 2023": lines(days=["25 Dezz 2023", *DAYS[1:]]),
    "Row 2: not all of “2024-04-07: Ann 102, Bob-10": lines().replace("Bob 10,", "Bob-10,"),
    "Row 2: “Dev 19” in row 3 may be one more": lines().replace(" Dev 19", "\nDev 19"),
    "Row 4: “2024-08-01: 35 102 11 60” has numbers": lines() + "2024-08-01: 35 102 11 60",
    "Row 1: “Clo” is in no other game": lines().replace("Cleo 11", "Clo 11"),
    "Row 1: “Anne” is in no other game": lines().replace("Ann 35", "Anne 35"),
    "Row 2: “Apr 7” may not be in 2023": lines(days=[DAYS[0], "Apr 7", DAYS[2]]),
    "Row 1: “Cabin” is in no other game": blocks("Cabin 40", "", ""),
    "Row 1: “Week” may be no player": blocks("Week 14", "Week 15", "Week 17"),
    "Row 1: “Cabin” may be no player": blocks("Cabin 14", "Cabin 61", "Cabin 9"),
    "Row 2: “Temp” may be no player": table(Temp=[14, 22, 19]).replace(",10", ",11"),
    "Row 1: “March 3” may be a date": blocks("March 3", "", "").replace(" ", ","),
    "Rows 8 to 10: “Dev ?” in row 11": blocks(*DAYS).replace("Dev 19", "Dev ?"),
    "Row 3: “7” in column F is not": table(**{"": ["", 7, ""]}),
    "Row 2: “45” in column F (“Mins”)": table(Mins=[45, 50, 40]),
    "Row 3: “Wingspan” may be another game": table(What=["Hearts", "Wingspan", "Hearts"]),
    "Row 2: “Spades” may be another game": table(Game=["Spades"] * 3),
    "Row 2: “Bob” is given as the winner": table(Winner=["Bob", "Bob", "Dev"]),
    "Row 2: “25 Dezz 2023” is not understood": table(["25 Dezz 2023", *DAYS[1:]]),
    "Row 3: this may be a game, or part of one": table().replace(",10,", ",,"),
    "Row 3: “7 Apr” may not be in 2023": "2023/24\n" + lines(days=["25 Dec", "7 Apr", "4 Jul"]),
    "Tab “Sheet”, row 3: cell C3 holds the error #REF!": sample("broken-formula.xlsx"),
    "Rows 3, 10, 17 and 24: hand 2 has no row for “Ann”": sample("row-per-player.csv").replace(
        b"2,Ann,", b"2,Ann.,", 1
    ),
}


@pytest.mark.parametrize("question", UNCLEAR)
def test_the_first_question_names_what_is_not_understood(question):
    assert asked(UNCLEAR[question])[0].text.startswith(question)


def test_one_answer_takes_or_leaves_every_row_in_question():
    data = table(What=["Hearts", "Wingspan", "Hearts"])
    assert taken(data, rows="keep")[1] == TOTALS
    assert taken(data, rows="skip")[1] == TOTALS[::2]


def test_another_game_is_named_as_it_is_left_out():
    (said,) = read(sample("every-game-we-play.csv")).left_out
    assert said == "Rows 3 and 5 are left out: that is another game than Hearts."


def test_a_winner_who_is_in_no_other_game_is_asked_about_unless_known(install):
    data = lines().replace("Cleo 11", "Gus 11").encode()
    with pytest.raises(Unsettled, match="“Gus” is in no other game"):
        install.take(data)
    assert install.preview(data, newcomers="players").issues == {}
    install.take(b"Gus 100, Hana 20, Ivo 36")
    assert install.actions(data) == ["new"] * 3


@pytest.mark.parametrize("roles", [{}, {0: Role.GAME, 1: Role.GAME}])
def test_a_round_and_a_table_together_name_a_game(roles):
    data, choices = sample("rounds-and-tables.csv"), {"readings": {"": Reading(columns={0: roles})}}
    games = [found.game for found in read(data, **choices).games]
    assert [game.names[game.sheet.winners[0]] for game in games] == ["Cleo", "Finn", "Gus", "Bob"]
    assert asked(data, **choices) == []


def test_a_start_time_as_a_serial_number_is_a_date():
    assert taken(sample("serial-start-time.csv"))[0] == ["2024-03-09", "2024-03-16"]


def test_a_year_that_is_given_goes_on_past_new_year():
    data = table(["25 Dec", "7 Apr", "4 Jul"])
    assert (taken(data)[0], taken(data, year=2023)[0]) == ([None] * 3, DAYS)


def test_a_title_or_a_tab_gives_the_year():
    rows = [("Date", *NAMES), ("7 Apr", *TOTALS[0])]
    for data in (text(("Hearts 2024",), *rows), workbook(**{"2024": rows})):
        assert only(data).game.day == date(2024, 4, 7)


@pytest.mark.parametrize(
    ("data", "encoding", "name"),
    [
        (sample("czech-names.csv"), "cp1250", "Jiří"),
        (table().replace("Ann", "Tončka").encode("cp1250"), "cp1250", "Tončka"),
        (table().replace("Ann", "Káťa").encode("cp1250"), "cp1250", "Káťa"),
        (table().replace("Ann", "Gergő").encode("cp1250"), "cp1250", "Gergő"),
        (table().replace("Ann", "Ayşe").encode("cp1254"), "cp1254", "Ayşe"),
    ],
)
def test_a_central_european_or_turkish_name_is_among_the_spellings_offered(data, encoding, name):
    assert dict(asked(data)[0].answers)[encoding].startswith(name)
    assert read(data, encoding=encoding).games[0].game.names[0] == name


@pytest.mark.parametrize("label", ["{day} (Scrabble):", "{day} Spades:", "Wingspan, {day}:"])
def test_a_line_with_a_label_that_the_others_lack_is_asked_about(label):
    other = label.format(day="2024-09-02") + " Ann 120, Bob 85, Cleo 140, Dev 97\n"
    assert asked(lines() + other)


@pytest.mark.parametrize("title", ["Hearts 2021-2023", "Hearts since 1998", "Hearts seit 1998"])
def test_a_title_that_spans_years_dates_no_game(title):
    log = f"{title}\n" + lines(days=["Feb 3", "Apr 7", "Jul 4"])
    assert asked(log) or not any(found.game.day for found in read(log).games)


def test_a_player_who_always_wins_or_always_loses_alike_raises_no_question():
    rows = [(f"2024-03-0{n}", 100, 70 - n * n % 7, 20, 41 + n * n % 11) for n in range(1, 9)]
    assert len(taken(text(("Date", *NAMES), *rows))[1]) == 8


def in_doubt(data):
    return {issue.unless_known for issue in asked(data)}


@pytest.mark.parametrize(
    ("heading", "rows"),
    [
        ("Ann,Bob,Cleo,Dev,Dauer", ["41,101,23,67,75", "104,30,55,12,62", "20,47,109,81,90"]),
        ("Dauer,Rosa,Ivo,Mei", ["57,62,101,80", "41,104,55,70"]),
        ("Rosa,Ivo,Mei,Dauer", ["62,101,80,47"]),
    ],
)
def test_a_column_that_nothing_proves_to_be_a_players_is_asked_about(heading, rows):
    assert "Dauer" in in_doubt("\n".join([heading, *rows]))


def test_a_column_under_a_keyword_is_no_player_for_making_whole_hands_by_chance():
    assert in_doubt("Rosa,Ivo,Mei,Minutes\n62,101,80,43") == {"Minutes"}


def test_five_whose_totals_make_no_whole_hands_are_players_if_those_at_the_ends_have_lost():
    rows = [(101, 41, 23, 67, 75), (62, 30, 55, 12, 104)]
    assert taken(text((*NAMES, "Eve"), *rows))[1] == rows


@pytest.mark.parametrize("layout", ["{day} Cabin {pairs}", "Cabin {pairs} ({day})"])
def test_a_first_name_that_may_have_a_note_joined_to_it_is_asked_about(layout):
    assert in_doubt(lines(layout)) == {"Cabin Ann"}
    assert taken(lines(layout), newcomers="players") == (DAYS, TOTALS)


def test_first_names_that_end_alike_are_asked_about_though_they_are_set_apart():
    data = lines("{day}: Cabin {pairs}") + "2024-08-01: Lake Ann 101, Bob 9, Cleo 30, Dev 16"
    assert in_doubt(data) == {"Cabin Ann", "Lake Ann"}


def test_a_name_of_two_words_is_proved_by_standing_elsewhere_than_first():
    data = lines("{day} Aunt {pairs}") + "2024-08-01 Bob 9, Aunt Ann 101, Cleo 30, Dev 16"
    assert len(taken(data)[1]) == 4


@pytest.mark.parametrize("layout", ["{day} {pairs}", "{day}: {pairs} (it rained)"])
def test_scores_may_be_typed_before_their_names(layout):
    data = re.sub(r"([A-Z][a-z]+) (\d+)", r"\2 \1", lines(layout))
    assert taken(data) == (DAYS, TOTALS)
    assert {found.game.names for found in read(data).games} == {NAMES}


def test_an_error_in_an_xls_file_is_no_blank():
    formula, pasted = asked(sample("error-cells.xls"))
    assert "cell C3 holds the error" in formula.text
    assert (pasted.spot.rows, pasted.spot.column) == ((4,), 3)
