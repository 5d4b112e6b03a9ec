"""What the readers of tables say."""

from corpora.language import Template


class CellDates:
    SHORT_YEAR = Template(
        "In dates such as {example}, it is not clear which number is the year. Write them as 2024-12-31."
    )
    DAY_OR_MONTH = Template(
        "In dates such as {example}, it is not clear which number is the day and which is the month. Write them as "
        "2024-12-31."
    )


class LeftOut:
    """Why words of a table are no tokens. Each is shown with its number of words and an example."""

    TITLES = Template("Title rows skipped")
    HEADINGS = Template("Headings of columns skipped")
    COLUMNS = Template("Other columns not trained on")
    SHEETS = Template("Sheets without the text column skipped")
    BESIDE = Template("Text outside the table skipped")
    ERRORS = Template("Spreadsheet errors dropped, such as #N/A")
    DELETED = Template("Deleted posts dropped")


class Columns:
    SOME_SHEETS = Template("{used} (not {unused})")
    IN_ORDER = Template("{group}, in order of {order}")
    NO_SHEET = Template("{name} has no sheet {wanted!r}. Its sheets are: {sheets}.")
    NO_COLUMN = Template("{name} has no column {wanted!r}. Its columns are: {columns}.")
    NO_WORDS = Template("No column of {name} seems to hold sentences. Choose the text column from these: {columns}.")
    EMPTY = Template("The column {column} of {name} is empty. Choose the text column from these: {columns}.")
    SEVERAL = Template("Several columns of {name} could be the text: {columns}. Choose one or more of them.")
    GROUP_THEM = Template(
        "If each row is one item, such as a product in an order, choose the column to group the rows by (--group-by)."
    )
    WHICH_ITEMS = Template(
        "Choose the column of {name} that holds the items (--column). It is one of these: {columns}."
    )
    NO_ROWS_TO_GROUP = Template("{name} is not a table with columns, so its rows cannot be grouped.")


class Rows:
    TOO_WIDE = Template(
        "A row of {name} has {cells} cells where the table has {width}: {row}. If a cell contains the separator (such "
        "as a comma), put the cell in quotes. If the file is not a table, rename it to .txt and read it as raw text "
        "(--raw)."
    )
    NOT_CSV = Template(
        "Line {line} of {name} is not valid CSV. Check that every quotation mark up to there is closed, and that one "
        "inside a cell is written twice."
    )
    NOT_JSON = Template(
        "Line {line} of {name} is not JSON. Correct that line. If the file is plain text, rename it to .txt and read "
        "it as raw text (--raw)."
    )
    LARGE_JSON = Template(
        "{name} is larger than the limit of {megabytes} MB for JSON. Save it as JSON Lines, with one record on each "
        "line."
    )
    DEEP_JSON = Template("{name} is nested deeper than the limit of {most} levels. Save only its texts.")
    MANY_KEYS = Template(
        "The records of {name} have more than the limit of {most:,} different keys. Keep only the keys that you need."
    )
    LARGE_XLS = Template("{name} is larger than the limit of {megabytes} MB for .xls. Save it as .csv.")
