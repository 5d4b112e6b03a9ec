"""Tables with one item a row, and rows of items that were saved in sorted order."""

import random
from collections import Counter
from itertools import pairwise

import pandas as pd
import pytest

import wordlab
from corpora.errors import ChoiceNeeded, WordlabError
from tests.corpora.samples import LINES, each

BASKETS = {1: ["oat milk", "rye bread", "plum jam"], 2: ["tea", "oat milk"], 3: ["plum jam", "tea", "oat milk"]}
ORDERS = "order,date,product\n" + "".join(
    f"{order},2023-04-0{order},{items[step]}\n"
    for step in range(3)
    for order, items in BASKETS.items()
    if step < len(items)
)
RATINGS = "user,item,rating,time\n1,70,3.0,1500000900\n1,12,4.0,1500000000\n2,12,5.0,1500090900\n2,305,3.0,1500090000\n"


def sentences(corpus):
    return [" ".join(corpus.sentence(number)) for number in range(corpus.sentences)]


@pytest.mark.parametrize("table", [ORDERS, RATINGS], ids=["names", "ids"])
def test_a_table_of_items_is_refused_with_the_offer_to_group_it(read, table):
    with pytest.raises(ChoiceNeeded, match="--group-by") as caught:
        read(table, "a.csv")
    assert caught.value.choices["group_by"] == table.partition("\n")[0].split(",")


def test_a_table_of_texts_gets_no_such_offer(read):
    assert "group_by" not in read("id,note\n" + each("{i},{}\n"), "a.csv").choices


@pytest.mark.parametrize("name", ["a.csv", "a.txt"])
def test_rows_of_one_group_are_a_sentence_of_whole_cells(read, name):
    corpus = read(ORDERS, name, group_by="order")
    assert sentences(corpus) == ["oat_milk rye_bread plum_jam", "tea oat_milk", "plum_jam tea oat_milk"]


def test_a_group_keeps_the_columns_that_have_one_value_in_it(read):
    assert read(ORDERS, "a.csv", group_by="order").original.cells("date") == ["2023-04-01", "2023-04-02", "2023-04-03"]
    assert read(RATINGS, "a.csv", group_by="user").original.columns == ["user"]


def test_ids_are_the_items_and_not_ratings_or_times(read):
    assert sentences(read(RATINGS, "a.csv", group_by="user")) == ["70 12", "12 305"]
    assert sentences(read(RATINGS, "a.csv", group_by="user", order_by="time")) == ["12 70", "305 12"]


@pytest.mark.parametrize(
    "ascending",
    [
        ["2", "9.5", "10", ""],
        ["30/01/2020", "02/02/2020", "01/03/2020", "15/01/2021"],
        ["1/13/2020 9:05 AM", "1/13/2020 10:00 AM", "1/13/2020 1:00 PM", "2/1/2020 8:00 AM"],
        ["2020-01-05T09:00:00", "2020-01-05T09:00:01", "2020-01-06T08:00:00", "NaT"],
    ],
)
def test_rows_are_ordered_as_numbers_or_dates(store, ascending):
    frame = pd.DataFrame({"user": 1, "when": ascending, "song": ["rain", "dawn", "tide", "moon"]}).iloc[[2, 0, 3, 1]]
    assert sentences(wordlab.corpus(frame, group_by="user", order_by="when")) == ["rain dawn tide moon"]


@pytest.mark.parametrize(
    ("content", "name", "options", "message"),
    [
        ("cart,item,brand\n1,tea,acme\n1,jam,zest\n", "a.csv", {"group_by": "cart"}, "holds the items.*item, brand"),
        (ORDERS, "a.csv", {"group_by": "cart"}, "no column 'cart'"),
        (ORDERS, "a.csv", {"order_by": "date"}, "only within groups"),
        (" ".join(LINES), "a.txt", {"group_by": "cart"}, "not a table"),
    ],
    ids=["which items", "no column", "order alone", "prose"],
)
def test_grouping_that_cannot_be_done_says_why(read, content, name, options, message):
    with pytest.raises(WordlabError, match=message):
        read(content, name, **options)


def baskets(arrange):
    rng = random.Random(0)
    return [arrange(rng.sample(range(1, 200), 12)) for _ in range(100)]


@pytest.mark.parametrize(("name", "gap"), [("a.csv", ","), ("a.dat", " ")])
def test_sorted_rows_are_shuffled_so_that_the_next_id_is_no_nearer_than_another(read, name, gap):
    rows = baskets(sorted)
    corpus = read("\n".join(gap.join(map(str, row)) for row in rows), name, min_count=1)
    found = [list(map(int, corpus.sentence(number))) for number in range(corpus.sentences)]
    assert list(map(sorted, found)) == rows
    steps = Counter(
        abs(row.index(a) - row.index(b)) for row, mixed in zip(rows, found, strict=True) for a, b in pairwise(mixed)
    )
    assert steps[1] / steps.total() == pytest.approx(2 / 12, abs=0.04)  # as chance has it


def test_rows_with_an_order_of_their_own_keep_it(read):
    lines = [" ".join(map(str, row)) for row in baskets(list)]
    assert sentences(read("\n".join(lines), min_count=1)) == lines


def test_an_order_that_was_asked_for_is_kept_though_it_is_sorted(read):
    table = "user,item,step\n" + "".join(
        f"{user},{item},{item}\n" for user, row in enumerate(baskets(list)) for item in row
    )
    corpus = read(table, "a.csv", group_by="user", order_by="step", min_count=1)
    assert sentences(corpus) == [" ".join(map(str, row)) for row in baskets(sorted)]


@pytest.mark.parametrize(
    "steps", [("2", "9", "10", "?"), ("step2", "step9", "step10", ""), ("7", "9" * 18, "1" + "0" * 18, "NA")]
)
def test_numbers_in_the_order_column_sort_by_value(read, steps):
    rows = [f"u,{step},{song}\n" for step, song in zip(steps, "abcd", strict=True)]
    corpus = read("user,step,song\n" + "".join(rows[::-1]), "a.csv", group_by="user", order_by="step", column="song")
    assert sentences(corpus) == ["a b c d"]


def test_a_few_dates_with_short_years_are_not_sorted_as_text(read):
    with pytest.raises(WordlabError, match="not clear which number is the year"):
        read("user,day,song\nu,1/2/21,b\nu,12/30/20,a\n", "a.csv", group_by="user", order_by="day")


def test_a_space_after_a_name_makes_no_other_group(read):
    assert sentences(read("user,song\nann,a\nann ,b\n", "a.csv", group_by="user")) == ["a b"]


@pytest.mark.parametrize(
    "top",
    [
        "a very large box of mixed nuts,bread,jam\n",
        "Mamma Mia!,bread,jam\n",
        "oat milk\n",
        "蒙牛特仑苏纯牛奶礼盒装,金龙鱼黄金比例调和油,jam\n金龙鱼黄金比例调和油,tea,蒙牛特仑苏纯牛奶礼盒装\n",
    ],
)
def test_baskets_with_odd_items_keep_every_item(read, top):
    baskets = top + "bread,eggs,tea\ntea,oat milk,jam\neggs,tea,bread\n"
    assert sentences(read(baskets, "a.csv")) == baskets.lower().replace(" ", "_").replace(",", " ").splitlines()
