"""A table with one item a row, such as orders or ratings, becomes a table with one group of items a row."""

import re
import sys
from collections import defaultdict

from corpora.errors import ChoiceNeeded
from corpora.layout import word_count
from corpora.reading.notes import Notes, Row
from corpora.tables.columns import named_columns, words_of
from corpora.tables.dates import date_in, is_date, is_day_first, refuse_short_years, time_in, unix_day
from corpora.tables.messages import Columns, LeftOut
from corpora.tables.table import Table
from corpora.tables.token_lists import as_sentence, is_id
from corpora.tables.values import is_missing, number_in
from corpora.wording import with_commas

DIGITS = re.compile(r"\d+")


def grouped(table: Table, notes: Notes) -> Table:
    """The first column has the items. Of the others, those stay that have one value in each group, such as a date."""
    options = notes.options
    keys, order, items = (
        named_columns(names, [table], notes)[0] if names else []
        for names in (options.group_by, options.order_by, options.column)
    )
    items = items or item_column(table, keys + order, notes)
    group, by = (with_commas(table.header[place] for place in places) for places in (keys, order))
    notes.decided["group"] = Columns.IN_ORDER(group=group, order=by) if order else group

    others = [place for place in range(table.width) if place not in items]
    steady = set(others)
    first_rows: dict[object, Row] = {}
    members: dict[object, list[tuple[str, ...]]] = defaultdict(list)  # the cells that order a row, and then its items
    for rows in notes.batches(table.rows, lambda row: 10 * len(row)):
        for row in rows:
            names = tuple(row[place].strip() for place in keys)
            key = object() if all(map(is_missing, names)) else names  # then it stands alone
            first = first_rows.setdefault(key, row)
            steady -= {place for place in steady if row[place] != first[place]}
            members[key].append(tuple(sys.intern(row[place]) for place in order + items))
        beside = [[row[place] for place in others] for row in rows]
        notes.drop(LeftOut.COLUMNS, words_of(beside), example=" | ".join(beside[0]))

    ranks = [ranks_of({row[i] for rows in members.values() for row in rows}) for i in range(len(order))]

    def sentence(key: object) -> str:
        in_order = sorted(members[key], key=lambda row: [rank[cell] for rank, cell in zip(ranks, row, strict=False)])
        return as_sentence(cell for row in in_order for cell in row[len(order) :])

    kept = sorted(steady)
    header = [", ".join(table.header[place] for place in items), *(table.header[place] for place in kept)]
    groups = ([sentence(key), *(first[place] for place in kept)] for key, first in first_rows.items())
    return Table(header, [], groups, sheet=table.sheet)


def item_column(table: Table, taken: list[int], notes: Notes) -> list[int]:
    """The only one that has names or ids, and that is not the same throughout a group."""
    groups = len({row[taken[0]] for row in table.sample})

    def may_be_items(place: int) -> bool:
        cells = set(table.column(place))
        varies = len({(row[taken[0]], row[place]) for row in table.sample}) > groups or groups == len(table.sample)
        is_scale = all(cell.isdigit() and len(cell) == 1 for cell in cells)  # ratings or quantities
        are_names = all((word_count(cell) or is_id(cell)) and not (is_date(cell) or unix_day(cell)) for cell in cells)
        return varies and are_names and not is_scale

    places = [place for place in range(table.width) if place not in taken]
    likely = list(filter(may_be_items, places))
    if len(likely) != 1:
        columns = with_commas(table.header[place] for place in likely or places)
        raise ChoiceNeeded(Columns.WHICH_ITEMS(name=notes.name, columns=columns), notes.choices)
    return likely


def ranks_of(cells: set[str]) -> dict[str, tuple[object, ...]]:
    """What sorts each cell: numbers, then dates with their times, then text, with 9 before 10. Empty ones come last."""
    filled = [cell for cell in cells if not is_missing(cell) and number_in(cell) is None]
    refuse_short_years(filled, few=1)
    day_first = is_day_first(filled)

    def rank(cell: str) -> tuple[object, ...]:
        if (number := number_in(cell)) is not None:
            return 0, number
        if day := date_in(cell, day_first):
            return 1, day, time_in(cell)
        return 2, is_missing(cell), time_in(cell), DIGITS.sub(lambda digits: digits[0].zfill(30), cell)

    return {cell: rank(cell) for cell in cells}
