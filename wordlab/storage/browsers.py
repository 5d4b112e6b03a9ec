"""What the store keeps for each browser that uses the dashboard: its choices, and the files that it uploaded."""

import hashlib
import os
import re
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from corpora.errors import WordlabError
from wordlab.storage.disk import discard, replacing, size_of
from wordlab.storage.messages import Disk
from wordlab.storage.store import Store

UPLOADS_KEPT, CHOICES_KEPT = 12 * 3600, 30 * 24 * 3600  # seconds after a browser's last visit
MOST_BYTES_IN_ALL, MOST_BYTES_EACH = 20 * 10**9, 4 * 10**9  # of uploads
NAME_LENGTH = 16  # hexadecimal digits
NAME = re.compile(rf"[0-9a-f]{{{NAME_LENGTH}}}")
OWNER_ONLY = 0o700


def short_digest(content: bytes | memoryview) -> str:
    return hashlib.sha256(content).hexdigest()[:NAME_LENGTH]


@dataclass(frozen=True)
class BrowserFolder:
    path: Path

    @classmethod
    def of(cls, secret: str) -> "BrowserFolder":
        """Its name may be shown, because the browser's secret cannot be worked out from it."""
        return cls(Store.default().home / "browsers" / short_digest(secret.encode(errors="replace")))

    def read_choices(self) -> bytes | None:
        try:
            return (self.path / "choices.json").read_bytes()
        except OSError:
            return None

    def write_choices(self, content: bytes) -> None:
        """In a store that is full or cannot be written, they last only as long as the server does."""
        with suppress(OSError):
            self.make()
            with replacing(self.path / "choices.json") as file:
                file.write(content)

    def upload(self, digest: str) -> Path:
        return self.path / f"upload-{digest}"

    def add_upload(self, name: str, content: bytes) -> str:
        """Returns its digest."""
        digest = short_digest(content)
        if not self.upload(digest).exists():
            self.check_room(name, len(content))
            self.make()
            with replacing(self.upload(digest)) as file:
                file.write(content)
        return digest

    def check_room(self, name: str, size: int) -> None:
        if size_of(self.path) + size > MOST_BYTES_EACH:
            raise WordlabError(Disk.BROWSER_FULL(name=name, gigabytes=MOST_BYTES_EACH / 10**9))
        if size_of(self.path.parent) + size > MOST_BYTES_IN_ALL:
            raise WordlabError(Disk.SERVER_FULL(name=name, gigabytes=MOST_BYTES_IN_ALL / 10**9))

    def make(self) -> None:
        self.path.parent.mkdir(OWNER_ONLY, parents=True, exist_ok=True)
        self.path.mkdir(exist_ok=True)

    def mark_visit(self) -> None:
        with suppress(OSError):
            os.utime(self.path)


def forget_idle_browsers(store: Store) -> None:
    for folder in (each for each in (store.home / "browsers").glob("*") if NAME.fullmatch(each.name)):
        with suppress(OSError):
            away = time.time() - folder.stat().st_mtime
            if away > CHOICES_KEPT:
                discard(folder)
            elif away > UPLOADS_KEPT:
                for upload in folder.glob("upload-*"):
                    upload.unlink()
