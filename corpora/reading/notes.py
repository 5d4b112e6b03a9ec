"""What the readers share: the file in hand with the notes taken on it, and the blocks of text that they give."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from corpora.layout import Layout
from corpora.options import TextOptions

BLOCK_SIZE = 1 << 22  # characters; a word is split once a block, so larger blocks are quicker

Row = Sequence[str]


@dataclass(frozen=True)
class Cells:
    """The cells that stand beside the text in a table, a row for each line of a block."""

    header: list[str]
    rows: list[Row]
    first_row: int


@dataclass(frozen=True)
class Block:
    """Clean text, with one paragraph, line or row a line. A very long line may go on in the next block."""

    text: str
    layout: Layout
    cells: Cells | None = None


class Abandoned(Exception):
    """Nobody waits for the rest of this file."""


@dataclass
class Notes:
    """One file while it is read: what was decided, what was changed, and how far the reading has come."""

    name: str
    size: int
    options: TextOptions
    decided: dict[str, str] = field(default_factory=dict)
    changes: Counter[str] = field(default_factory=Counter)
    choices: dict[str, list[str]] = field(default_factory=dict)  # the columns and sheets that could be picked
    position: Callable[[], float] = lambda: 0  # in bytes
    done: float = 0
    abandoned: bool = False

    def tick(self) -> None:
        """Readers call this often, on their own thread."""
        if self.abandoned:
            raise Abandoned
        self.done = max(self.done, min(self.position(), self.size))
