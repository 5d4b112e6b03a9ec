"""What a person does on a page."""

import csv
import re
from contextlib import suppress
from pathlib import Path

from playwright.sync_api import TimeoutError as BrowserTimeoutError
from playwright.sync_api import expect

CURVES, DOTS = ".mark-line.role-mark path", ".mark-symbol.role-mark"
LABELS, NAMES, MARKS = (f".{table}_marks text" for table in ("words_text", "names_upper", "marks_text"))
UNFOLD = "inside => inside.closest('details:not([open])')?.querySelector('summary').click()"


def click(page, name, role="button"):
    page.get_by_role(role, name=re.compile(rf"(^|\s){re.escape(name)}$")).first.click()


def type_in(page, label, text):
    (box := unfolded(page, label)).fill(text)
    box.press("Enter")


def unfolded(page, label):
    """A text field. If it is in a section that is folded, this opens the section."""
    page.get_by_role("textbox", name=label, exact=True, include_hidden=True).first.evaluate(UNFOLD)
    return page.get_by_role("textbox", name=label, exact=True)


def open_more_settings(page):
    page.get_by_text("More settings", exact=True).evaluate(UNFOLD)


def upload(page, name, content):
    page.locator("input[type=file]").first.set_input_files({"name": name, "mimeType": "text/plain", "buffer": content})


def choose_corpus(page, name):
    page.get_by_role("combobox", name="Corpus").click()
    click(page, name, "option")


def pick(page, label, option):
    """A list that is clicked just after an upload, while the page is still moving, can stay shut."""
    settle(page)
    box, wanted = page.get_by_role("combobox", name=label), page.get_by_role("option", name=option)
    for _ in range(5):
        box.click()
        with suppress(BrowserTimeoutError):
            return wanted.click(timeout=3000)
        box.blur()
    raise AssertionError(f"{label} does not offer {option}")


def settle(page):
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")


def download(page, button):
    """The file's name and content."""
    with page.expect_download() as started:
        button.click()
    return started.value.suggested_filename, Path(started.value.path()).read_bytes()


def downloaded(page, button):
    settle(page)
    return download(page, button)[1]


def saved(page, menu, kind):
    """The name and content of the SVG, PNG or CSV from the page's Save menu of this number."""
    page.get_by_role("button", name="Save").nth(menu).click()
    file = download(page, page.get_by_test_id("stPopoverBody").get_by_role("button", name=kind))
    page.keyboard.press("Escape")
    expect(page.get_by_test_id("stPopoverBody")).to_have_count(0)
    return file


def csv_rows(content):
    return list(csv.DictReader(content.decode("utf-8-sig").splitlines()))


def tick_first_run(page):
    settle(page)
    expect(page.locator("td").first).to_be_attached()
    page.get_by_test_id("stDataFrame").click(position={"x": 16, "y": 50})


def overlap(a, b):
    """Of two bounding boxes, by more than a pixel."""
    return all(
        min(a[start] + a[size], b[start] + b[size]) - max(a[start], b[start]) > 1
        for start, size in (("x", "width"), ("y", "height"))
    )
