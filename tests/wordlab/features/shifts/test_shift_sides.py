"""Choosing the sides of Shifts: by a column, by files and into halves, with dates and numbers as periods."""

from datetime import date, timedelta

import pytest
from openpyxl.utils.datetime import from_excel

from corpora.encoded.recutting import pool
from corpora.errors import WordlabError
from corpora.files import File
from corpora.options import TextOptions
from corpora.progress import unwatched
from corpora.sources import load
from wordlab.features.shifts.entry import usual_split
from wordlab.features.shifts.findings import short_names
from wordlab.features.shifts.periods import scale_of_cells
from wordlab.features.shifts.sides import BETWEEN, LEFT_OUT, split, ways_to_split

WORDS = "one two three four five"


@pytest.fixture
def table(read):
    return lambda cells: read("\n".join(["key,text", *(f'"{cell}",{WORDS}' for cell in cells)]), "table.csv")


@pytest.fixture
def files(home):
    return lambda names: load([File(name, WORDS.encode()) for name in names], TextOptions(), home)


def test_two_values_are_the_sides_and_an_empty_cell_is_named(table):
    sides = split(table(["good", "bad", "", "good"]), "key")
    assert (sides.names, sides.side.tolist()) == (("key bad", "key good"), [1, 0, LEFT_OUT, 1])
    assert sides.notes == ["5 tokens were left out because they have no value (an empty cell)."]


def test_of_many_values_the_largest_two_are_taken_unless_chosen(table):
    corpus = table(["Ann", "Bo", "Bo", "Cy, Jr", "Cy, Jr"])
    (note,) = split(corpus, "key").notes
    assert note == "The two values with the most text are compared. These are on neither side: Ann."
    assert split(corpus, "key", ["cy, jr"]).side.tolist() == [1, 1, 1, 0, 0]
    assert split(corpus, "key", ["Cy, Jr", "Ann,Bo"]).side.tolist() == [1, 1, 1, 0, 0]


def test_numbers_are_cut_where_the_text_halves_and_ordered_as_numbers(table):
    sides = split(table([10, 9, 2, 10, "unknown", 10, 9]), "key")
    assert (sides.names, sides.periods) == (("key 2 to 9", "key 10"), ["2", "9", "10"])
    assert "unknown" in sides.notes[0]


def test_a_period_between_the_sides_is_kept_for_the_course(table):
    sides = split(table(range(1, 6)), "key", ["..2", "4,5"])
    assert (sides.side.tolist(), sides.notes) == ([0, 0, BETWEEN, 1, 1], ["These are on neither side: key 3."])


@pytest.mark.parametrize(
    "form",
    ["%Y-%m-%d", "%Y-%m-%dT10:00:00Z", "%Y%m%d", "%d/%m/%Y", "%m/%d/%Y", "%d %B %Y", "%b %d, %Y", "%Y年%m月%d日"],
)
def test_dates_are_read_however_they_are_written(form):
    days = [date(2020, 1, 1) + timedelta(17 * step) for step in range(30)]
    scale = scale_of_cells(day.strftime(form) for day in days)
    assert list(scale.points.values()) == [day.toordinal() for day in days]
    assert scale.periods(list(scale.points.values())) == [f"{day:%Y-%m}" for day in days]


@pytest.mark.parametrize("ending", ["", ".0", "000"])
def test_unix_times_are_dates(ending):
    scale = scale_of_cells(f"{seconds}{ending}" for seconds in (1514764800, 1600000000))
    assert list(map(scale.name, scale.points.values())) == ["2018-01-01", "2020-09-13"]


@pytest.mark.parametrize("form", ["%d.%m.%y", "%d-%b-%y", "%b-%y"])
def test_dates_with_short_years_are_not_taken_for_plain_values(form):
    with pytest.raises(WordlabError, match="20, it is not clear which number is the year"):
        scale_of_cells(f"{date(2020, 1, 1) + timedelta(31 * month):{form}}" for month in range(40))
    assert scale_of_cells(["1.2.10", "1.2.11"]) is None


def test_among_dates_a_typed_year_or_month_is_all_of_it(table):
    corpus = table(["2019-12-31", "2020-01-01", "2020-02-29", "2020-12-31", "2021-01-01"])
    assert split(corpus, "key", ["2020"]).side.tolist() == [1, 0, 0, 0, 1]
    assert split(corpus, "key", ["..2020-02"]).side.tolist() == [0, 0, 0, 1, 1]


def test_years_in_file_names_make_decades(files):
    sides = split(files([f"{year}-Name-1.txt" for year in range(1790, 2030, 4)] + ["README.txt"]), "files")
    assert sides.names == ("1790 to 1906", "1910 to 2026")
    assert (sides.periods[0], len(sides.periods)) == ("1790–1799", 24)
    assert "README.txt" in sides.notes[0]


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["austen.txt", "bronte.txt"], ("austen.txt", "bronte.txt")),
        (["all/neg/1999.txt", "all/neg/2000.txt", "all/pos/2001.txt"], ("neg", "pos")),
        (["neg_1.txt", "neg_2.txt", "pos_1.txt", "pos_2.txt"], ("neg", "pos")),
        (["part10.txt", "part2.txt", "part1.txt", "part11.txt"], ("1 to 2", "10 to 11")),
    ],
)
def test_files_are_grouped_as_a_person_would(files, names, expected):
    assert split(files(names), "files").names == expected


def test_halves_have_equal_tokens_rather_than_equal_lines(read):
    assert split(read("a b c d e f\ng h\ni j\nk l\n"), "halves").side.tolist() == [0, 1, 1, 1]


@pytest.mark.parametrize(
    ("cells", "by", "chosen", "message"),
    [
        ("xy", "stars", [], "no column 'stars'"),
        ("xx", "key", [], "fewer than two different values"),
        ("xy", "files", [], "no second file"),
        ("xyz", "key", ["w"], "the value 'w'.*x, y, z"),
        ("xyz", "key", ["x,y", "y"], "overlap"),
        ("xyz", "key", ["x", "y", "z"], "3 sides, but only two"),
        ("xyz", "key", ["", " "], "No side has a value"),
        ("123", "key", ["1..3"], "all the text"),
        ("123", "key", ["7.."], "whole range is 1..3"),
        ("123", "key", ["low"], "not a number"),
        (["01/02/2020", "01/03/2020", "02/04/2020"], "key", [], "which number is the day"),
    ],
)
def test_a_split_that_cannot_be_made_says_why(table, cells, by, chosen, message):
    with pytest.raises(WordlabError, match=message):
        split(table(cells), by, chosen)


def test_pooling_equals_reading_both_files_together(home):
    options = TextOptions(min_count=3)
    both = [
        File("a.txt", b"Rare words meet here.\nRare words part.\n"),
        File("b.txt", "Rare 熊猫 words meet.\n".encode()),
    ]
    pooled = pool(*(load(file, TextOptions(), home) for file in both), options, home, unwatched)
    assert pooled.words == ["rare", "words"]  # neither text alone has them three times
    assert pooled.fingerprint == load(both, options, home).fingerprint
    assert pooled.original.passage(2) == "Rare 熊猫 words meet."


@pytest.mark.parametrize(
    "typed", ["1950-1959", "1950 – 1959", "1950 to 1959", "1950s", "01/01/1950-31/12/1959", "1950-01-01-1959-12-31"]
)
def test_a_range_is_read_as_people_write_it(table, typed):
    corpus = table(["31/12/1949", "01/01/1950", "31/12/1959", "01/01/1960"])
    assert split(corpus, "key", [typed]).side.tolist() == [1, 0, 0, 1]


@pytest.mark.parametrize(
    ("typed", "taken"),
    [
        ("March 2020", [1, 2]), ("2020年3月", [1, 2]), ("Feb 2020 - Mar 2020", [0, 1, 2]), ("after March 2020", [3]),
        ("since March 2020", [1, 2, 3]), ("2020-03+", [1, 2, 3]), ("2020-03-", [1, 2, 3]), ("until 2020-03", [0, 1, 2]),
        ("pre-2020-03", [0]), (">2020-03", [3]), (">= 2020-03", [1, 2, 3]), ("between 2020-03 and 2021", [1, 2, 3]),
        ("1 March 2020", [1]), ("before March 31, 2020", [0, 1]), ("March 1, 2020, April, 2020", [1, 3]),
    ],
)  # fmt: skip
def test_a_month_is_all_of_its_days_however_the_range_is_worded(table, typed, taken):
    corpus = table(["2020-02-29", "2020-03-01", "2020-03-31", "2020-04-01"])
    assert split(corpus, "key", [typed]).side.tolist() == [0 if row in taken else 1 for row in range(4)]


@pytest.mark.parametrize("cell", ["{}", "{}年", "{}-06-15"])
@pytest.mark.parametrize(
    ("typed", "taken"),
    [
        ("1941-45, 1950-1953", [1941, 1945, 1950]), ("1941–45", [1941, 1945]), ("1999-00", [1999, 2000]),
        ("the 1940s", [1941, 1945, 1946]), ("1940s-1950s", [1941, 1945, 1946, 1950]), ("1941年至1945年", [1941, 1945]),
        ("1999-present", [1999, 2000]), ("from 1999 onwards", [1999, 2000]), ("1939，1945、2000,", [1939, 1945, 2000]),
        ("1945年以前", [1939, 1941]), ("1950 年之后", [1999, 2000]), ("自1999年以来", [1999, 2000]),
        ("1950 年代", [1950]),
    ],
)  # fmt: skip
def test_years_are_read_as_historians_write_them(table, cell, typed, taken):
    years = 1939, 1941, 1945, 1946, 1950, 1999, 2000
    sides = split(table(map(cell.format, years)), "key", [typed])
    assert (sides.side.tolist(), sides.notes) == ([0 if year in taken else 1 for year in years], [])


@pytest.mark.parametrize("typed", ["2020-12-21冬至", "2020-12-21到北京", "2020年12月1日 至 2020年12月21日"])
def test_a_chinese_to_makes_a_range_only_between_two_values(table, typed):
    corpus = table(["2020-11-07立冬", "2020-12-21冬至", "2021-01-05小寒"])
    assert split(corpus, "key", [typed]).side.tolist() == [1, 0, 1]


def test_a_part_of_a_side_that_takes_nothing_is_named(table):
    assert split(table([1939, 1941, 1945]), "key", ["1941, 1950-1944, 1940"]).notes == [
        "There is no text in 1950-1944, 1940."
    ]


def test_a_version_in_a_folders_name_is_no_part_of_a_date(files):
    corpus = files(["v1.0/1996-01-02.txt", "v1.1/1997-01-02.txt", "lib2.0-0/1998-07-12.txt", "v2.0/1999-01-02.txt"])
    sides = split(corpus, "files")
    assert (sides.names, sides.notes) == (("1996-01-02 to 1997-01-02", "1998-07-12 to 1999-01-02"), [])


def test_before_and_after_leave_out_what_they_name_and_a_minus_is_no_range(table):
    corpus = table([-2, -1, 0, 1, 2])
    assert split(corpus, "key", ["before -1", "After 1"]).side.tolist() == [0, BETWEEN, BETWEEN, BETWEEN, 1]
    assert split(corpus, "key", ["-2--1", "1-2"]).side.tolist() == [0, 0, BETWEEN, 1, 1]


def test_a_typed_date_has_its_day_where_the_column_has(table):
    assert split(table(["05/03/2020", "03/05/2020", "20/06/2020"]), "key", ["05/03/2020"]).side.tolist() == [0, 1, 1]


def test_whole_years_are_named_as_years_and_a_divided_one_is_not(table):
    corpus = table(["1934-01-07", "1969-01-15", "1969-06-01", "1970-01-24", "2026-01-19"])
    assert split(corpus, "key", ["..1969"]).names == ("key 1934 to 1969", "key 1970 to 2026")
    assert split(corpus, "key", ["..1969-02"]).names == ("key 1934 to 1969-01-15", "key 1969-06-01 to 2026")


def test_dated_files_in_folders_can_be_split_by_either(files):
    two = files(["After 1861/a 1865.txt", "After 1861/b 1870.txt", "Before/c 1845.txt", "Before/d 1850.txt"])
    assert (ways_to_split(two), usual_split(two)) == (["files", "file dates", "halves"], "files")
    assert split(two, "file dates").names == ("1845 to 1850", "1865 to 1870")
    three = files(["Polk/1845.txt", "Polk/1846.txt", "Grant/1870.txt", "Hayes/1878.txt"])
    assert ways_to_split(three) == ["files", "folders", "halves"]
    assert split(three, "folders", ["Polk", "Hayes"]).names == ("Polk", "Hayes")
    with pytest.raises(WordlabError, match="by files or halves, not by folders"):
        split(files(["a.txt", "b.txt"]), "folders")


@pytest.mark.parametrize(("cells", "second", "first"), [("xyz", "y", "x, z"), ("123", "2", "1, 3")])
def test_a_second_side_alone_stays_second_against_the_rest(table, cells, second, first):
    sides = split(table(cells), "key", ["", second])
    assert (sides.names, sides.side.tolist()) == ((f"key {first}", f"key {second}"), [0, 1, 0])


@pytest.mark.parametrize("word", ["novel", "marx", "decade", "augustine", "junior", "mayor"])
def test_a_word_that_starts_like_a_month_leaves_only_the_year_in_a_files_name(files, word):
    assert split(files([f"{word}-{year}.txt" for year in (1850, 1860, 1870)]), "files", ["1850"]).names[0] == "1850"


def test_a_cell_that_starts_like_a_month_is_no_date():
    assert scale_of_cells(["Marketing 2020", "Marketing 2021", "Decisions 2020"]) is None


@pytest.mark.parametrize("month", ["Sep", "Sep.", "Sept", "SEPT.", "september"])
def test_a_month_is_read_in_full_or_shortened(month):
    scale = scale_of_cells([f"{month} 2020", f"3 {month} 2021"])
    assert list(map(scale.name, scale.points.values())) == ["2020-09-01", "2021-09-03"]


@pytest.mark.parametrize("cell", ["<NA>", "n/a", "#DIV/0!", "#REF!", "Null", "NaT"])
def test_a_missing_cell_is_never_a_side(table, cell):
    sides = split(table([cell, cell, "good", "bad"]), "key")
    assert (sides.names, sides.side.tolist()) == (("key bad", "key good"), [LEFT_OUT, LEFT_OUT, 1, 0])
    assert cell in sides.notes[0]


def test_a_folder_is_not_a_missing_cell(files):
    assert split(files(["NA/a.txt", "NA/b.txt", "EU/c.txt"]), "files").names == ("EU", "NA")


@pytest.mark.parametrize(
    ("column", "form"), [("key", "{}.98"), ("tweet_created", "{}.5"), ("PostDate", "{}"), ("发布日期", "{}")]
)
def test_excels_day_numbers_are_the_dates_that_openpyxl_gives(column, form):
    cells = [form.format(day) for day in range(42051, 42060)]
    scale = scale_of_cells(cells, column)
    assert list(map(scale.name, scale.points.values())) == [str(from_excel(float(cell)).date()) for cell in cells]


@pytest.mark.parametrize(
    ("column", "cells"),
    [
        ("zip", ["42051", "43004", "44101"]), ("price", ["42051.98", "43004.5", "44101.25"]),
        ("key", ["12051.98", "43004.5", "74101.25"]), ("date", ["1990", "1991", "1992"]),
        ("time", ["120.5", "15000.5", "90000"]), ("candidate", ["42051", "43004", "44101"]),
    ],
)  # fmt: skip
def test_other_numbers_of_that_size_stay_numbers(column, cells):
    assert not scale_of_cells(cells, column).of_dates


@pytest.mark.parametrize("typed", ["..2015-02-17", "..42052"])
def test_excels_days_are_chosen_as_dates_or_as_they_stand_in_the_column(table, typed):
    sides = split(table([42051.98, 42052.5, 42053.01]), "key", [typed])
    assert sides.names == ("key 2015-02-16 to 2015-02-17", "key 2015-02-18")
    assert sides.notes == ["The numbers in the column “key” were read as Excel dates."]


LONG = "annual_report_of_the_committee_on_public_works"


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (("1990.txt", "2020.txt"), ("1990.txt", "2020.txt")),
        ((f"{LONG}_1990_final.txt", f"{LONG}_1995_final.txt"), ("…1990…", "…1995…")),
        ((f"{LONG}.txt", "notes.txt"), ("annual_report_o…", "notes.txt")),
        ((f"{LONG}.txt", f"{LONG}_2.txt"), ("annual_report_o…", "…2…")),
        (("红楼梦脂砚斋重评石头记前八十回", "红楼梦脂砚斋重评石头记后四十回"), ("…前八…", "…后四…")),
        ((f"{LONG}-a", f"{LONG}_a"), ("first side", "second side")),
    ],
)
def test_long_names_of_sides_keep_what_tells_them_apart(names, expected):
    assert short_names(names, 16) == expected
