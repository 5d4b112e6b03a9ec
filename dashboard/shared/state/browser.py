"""The one owner of a browser's choices and of its slow work. All of its tabs share it."""

import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Generic, TypeVar
from weakref import WeakKeyDictionary, WeakValueDictionary

import msgspec

from backends.pretrained import Model
from corpora.files import File
from corpora.options import TextOptions
from dashboard.shared.state.choices import Choices, restore
from dashboard.shared.state.texts import Upload
from wordlab import api
from wordlab.features.learn.lesson import Lesson
from wordlab.features.scores.task_scores import Trial
from wordlab.features.shifts.entry import Searched
from wordlab.storage.run import Run

Work = TypeVar("Work")


class Shared(Generic[Work]):
    """Slow work of one kind. Each tab waits for at most one piece, and may end it only if no other tab waits too."""

    def __init__(self) -> None:
        self.by_tab = WeakKeyDictionary[object, Work]()

    def find(self, fits: Callable[[Work], bool]) -> Work | None:
        return next(filter(fits, list(self.by_tab.values())), None)

    def wait_for(self, tab: object, work: Work | None) -> Work | None:
        """Returns what this tab waited for until now, if nobody wants that any more."""
        earlier = self.by_tab.pop(tab, None)
        if work is not None:
            self.by_tab[tab] = work
        return None if self.find(lambda each: each is earlier) else earlier

    def forget(self, work: Work) -> None:
        for tab, each in list(self.by_tab.items()):
            if each is work:
                del self.by_tab[tab]


@dataclass(frozen=True)
class Reading:
    source: str  # as in `TextChoice`
    signature: object  # anything cheap that changes when the text does
    options: TextOptions
    job: api.Job[api.StoredCorpus]


@dataclass(frozen=True)
class TaskRequest:
    table: list[File] | Run  # uploads, or a run that was trained on the table
    label_column: str
    text_column: str | None = None


@dataclass(frozen=True)
class Scoring:
    request: TaskRequest
    run_ids: frozenset[str]
    job: api.Job[Trial]


@dataclass(frozen=True)
class Import:
    name: str
    job: api.Job[Run]
    uploads: list[Upload]  # that it reads


class Browser:
    def __init__(self, folder: api.BrowserFolder) -> None:
        self.folder = folder
        self.saved = folder.read_choices() or b""
        self.choices = Choices()
        with suppress(msgspec.DecodeError):  # there are none yet
            restore(self.choices, msgspec.json.decode(self.saved))
        self.revision = 0  # counts the changes, so that a tab can tell when another has made one
        self.lock = threading.RLock()
        self.readings = Shared[Reading]()
        self.scorings = Shared[Scoring]()
        self.importing: Import | None = None
        self.shifts: api.Job[Searched] | None = None
        self.model_downloads: dict[str, api.Job[Model]] = {}  # by name
        self.lesson: tuple[tuple[str, str, str], Lesson] | None = None  # with the choices that it was made from

    @property
    def name(self) -> str:
        return self.folder.path.name

    def save(self) -> None:
        content = msgspec.json.encode(self.choices, order="deterministic")
        if content != self.saved:
            self.folder.write_choices(content)
            self.saved, self.revision = content, self.revision + 1
        self.folder.mark_visit()

    def file_of(self, upload: Upload) -> File:
        return File(upload.name, self.folder.upload(upload.digest))

    def remove_uploads(self, uploads: list[Upload], removed: list[Upload]) -> None:
        """From this list, and from the disk unless another list has the same file."""
        uploads[:] = [upload for upload in uploads if upload not in removed]
        for digest in {upload.digest for upload in removed} - {upload.digest for upload in self.choices.uploads()}:
            with suppress(OSError):  # Windows, while it is being read; it then goes with the browser's folder
                self.folder.upload(digest).unlink()


IN_MEMORY = WeakValueDictionary[api.BrowserFolder, Browser]()  # for as long as one of its tabs is
OPENING = threading.Lock()


def browser_with(secret: str) -> Browser:
    folder = api.BrowserFolder.of(secret)
    with OPENING:
        browser = IN_MEMORY[folder] = IN_MEMORY.get(folder) or Browser(folder)
    return browser
