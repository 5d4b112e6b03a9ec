"""The key that tells the store's owner from anyone else who can reach the dashboard's port."""

import os
import secrets
import stat
from contextlib import suppress
from functools import cache
from pathlib import Path

from wordlab.storage.store import Store

KEY_BYTES = 24
OWNER_ONLY = stat.S_IRUSR | stat.S_IWUSR
TICKETS: set[str] = set()  # each stands for the key once


def key_file(store: Store) -> Path:
    return store.home / "owner.key"


@cache
def key_of(store: Store) -> str:
    """Made on first use. If the store cannot be written, it lasts only as long as this process."""
    path, key = key_file(store), secrets.token_urlsafe(KEY_BYTES)
    with suppress(OSError), store.lock("key"):
        if is_private(path) and (stored := path.read_text("ascii", "ignore").strip()):
            return stored
        path.unlink(missing_ok=True)  # others may have read it
        with os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, OWNER_ONLY), "w", encoding="ascii") as file:
            file.write(key + "\n")
    return key


def is_private(path: Path) -> bool:
    if not path.is_file():
        return False
    if not hasattr(os, "getuid"):  # Windows keeps a user's data folder private by other means
        return True
    status = path.stat()
    return status.st_uid == os.getuid() and not status.st_mode & (stat.S_IRWXG | stat.S_IRWXO)


def new_ticket() -> str:
    """What to start a browser with, since other accounts can read its command line for as long as it runs."""
    ticket = secrets.token_urlsafe(KEY_BYTES)
    TICKETS.add(ticket)
    return ticket


def admits(store: Store, offered: str) -> bool:
    """Whether this is the key, or a ticket that has not been used."""
    if offered in TICKETS:
        TICKETS.discard(offered)
        return True
    return secrets.compare_digest(offered.encode(errors="replace"), key_of(store).encode())
