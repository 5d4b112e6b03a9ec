"""The steps of docs/walkthroughs.md and its translation, done in a browser.

The tests do them with small texts. Given the real files, the same steps make the pictures:

    python -m tests.walkthroughs en sherlock.txt speeches.zip
    python -m tests.walkthroughs zh 三国演义.txt waimai_10k.csv
"""

import io
import re
import sys
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from PIL import Image
from playwright.sync_api import Page, expect
from scipy.spatial.distance import cdist

from corpora.catalogues import catalogue_of
from tests.dashboard import actions
from tests.dashboard.serving import dashboard, launched_chromium, new_browser

DOCS = Path(__file__).parents[1] / "docs"
PICTURES = DOCS / "pictures"
SCREEN = {"width": 1280, "height": 860}
PATIENCE = 120_000  # milliseconds, for training


@dataclass(frozen=True)
class Script:
    """One language's page, and what it tells the reader to type."""

    page: str
    locale: str
    sum: str
    answer: str
    person: str
    people: str
    aliases: str
    column: str  # to split a table by
    sides: tuple[str, ...]  # or else, to split dated files into
    word: str


SCRIPTS = {
    "en": Script(
        page="walkthroughs.md",
        locale="en-US",
        sum="king - man + woman",
        answer="queen",
        person="holmes",
        people="holmes, watson, lestrade, mccarthy, turner, rucastle, toller, hunter, hosmer, windibank, arthur, mary",
        aliases="Holmes=Sherlock Holmes",
        column="",
        sides=("before 1900", "since 1950"),
        word="world",
    ),
    "zh": Script(
        page="walkthroughs.zh.md",
        locale="zh-CN",
        sum="国王 - 男人 + 女人",
        answer="王后",
        person="孔明",
        people="关公，张飞，赵云，黄忠，孙权，周瑜，鲁肃，吕蒙，董卓，吕布，王允，貂蝉",
        aliases="孔明=诸葛亮",
        column="label",
        sides=(),
        word="冷",
    ),
}


@dataclass
class Reader:
    """Labels are given in English, and looked for in the reader's language."""

    page: Page
    language: str
    pictures: Path | None = None  # a folder
    labels: set[str] = field(default_factory=set)  # all that were needed

    @property
    def script(self):
        return SCRIPTS[self.language]

    def label(self, english):
        self.labels.add(label := catalogue_of(self.language).gettext(english))
        return label

    def click(self, english, role="button"):
        actions.settle(self.page)
        actions.click(self.page, self.label(english), role)

    def choose(self, english):
        """A round button, or a section to unfold."""
        actions.settle(self.page)
        self.page.get_by_text(self.label(english), exact=True).click()

    def open(self, english):
        actions.settle(self.page)
        self.page.get_by_test_id("stTopNavLink").get_by_text(self.label(english), exact=True).click()
        self.sees(english)

    def pick(self, english, option):
        actions.pick(self.page, self.label(english), option)

    def type(self, english, text, role="textbox"):
        actions.settle(self.page)
        box = self.page.get_by_role(role, name=self.label(english), exact=True)
        box.fill(text)
        box.blur()

    def upload(self, file):
        actions.settle(self.page)
        self.page.get_by_test_id("stSidebar").locator("input[type=file]").set_input_files(file)

    def train(self, count):
        template = catalogue_of(self.language).ngettext("Train {count} run", "Train {count} runs", count)
        self.labels.add(label := template.format(count=count))
        actions.settle(self.page)
        actions.click(self.page, label)

    def sees(self, english):
        heading = self.page.get_by_role("heading", name=self.label(english), exact=True)
        expect(heading).to_be_visible(timeout=PATIENCE)

    def finds(self, selector, text=""):
        expect(self.page.locator(selector).filter(has_text=text).first).to_be_attached(timeout=PATIENCE)

    def picture(self, name):
        """Only if the reader's page shows it."""
        file = f"{name}.{self.language}.png"
        if self.pictures and file in (DOCS / self.script.page).read_text("utf-8"):
            actions.settle(self.page)
            self.page.mouse.move(0, 0)
            self.page.wait_for_timeout(2000)  # for the charts to come to rest
            keep(self.page.screenshot(), self.pictures / file)


def keep(png, path):
    """In 256 colours, to make it small. The commonest stay exact, or the grey backgrounds would be tinted."""
    image = Image.open(io.BytesIO(png)).convert("RGB")
    colours, places, counts = np.unique(np.reshape(image, (-1, 3)), axis=0, return_inverse=True, return_counts=True)
    spread = np.reshape(image.quantize(192, Image.Quantize.MAXCOVERAGE).getpalette(), (-1, 3))[:192]
    palette = np.vstack([colours[np.argsort(-counts)[:64]], spread])
    nearest = cdist(colours, palette).argmin(axis=1).astype(np.uint8)
    small = Image.fromarray(nearest[places].reshape(image.height, image.width))
    small.putpalette(palette.astype(np.uint8).tobytes())
    small.save(path, optimize=True)


def class_demo(reader):
    reader.click("Train the demo")
    reader.finds(".wl-finding", re.compile("NumPy.*PyTorch.*Gensim"))
    reader.finds(".wl-map-caption")
    reader.picture("demo")

    reader.click("Neighbours", "radio")
    reader.finds(".wl-neighbours")
    reader.type("Word", reader.script.sum)
    reader.finds(".wl-neighbours", reader.script.answer)

    reader.choose("Values of one setting")
    reader.pick("Setting", reader.label("Window"))
    reader.type("Values to compare", "1, 10")
    reader.type("Number of seeds", "3", "spinbutton")
    reader.train(6)
    reader.click("See where they differ", "link")
    reader.finds(".wl-badge", reader.label("Different"))
    reader.picture("windows")

    reader.open("Learn")
    reader.click("Next part")
    reader.finds(".wl-lesson")
    reader.click("5. Exercises", "radio")
    reader.finds("button", reader.label("Open the exercise"))


def people_of_a_novel(reader, novel):
    reader.open("Corpus")
    reader.pick("Corpus", reader.label("Upload files"))
    reader.upload(novel)
    reader.finds(".wl-verdict", novel.name)
    reader.sees("Sample sentences")

    reader.choose("Text options")
    reader.type("Aliases", reader.script.aliases)
    reader.finds("[data-testid=stSidebar] button", catalogue_of(reader.language).gettext("Clear"))
    reader.finds(".wl-verdict", novel.name)
    reader.click("Go on to train", "link")

    reader.choose("Nothing: I just want good vectors")
    reader.train(1)
    reader.finds(".wl-finding", novel.name)
    reader.click("Explore all the words", "link")
    reader.finds(".wl-summary")
    reader.type("Word", reader.script.person)
    reader.finds(".st-key-neighbours button")
    reader.picture("person")
    reader.click("Whole map")

    reader.click("Word sets", "radio")
    reader.type("Your words", reader.script.people)
    reader.finds(".wl-verdict")
    reader.finds("svg text", re.split(r"\W+", reader.script.people)[-1])
    reader.picture("people")


def research_question(reader, texts):
    reader.open("Shifts")
    reader.pick("Corpus", reader.label("Upload files"))
    reader.click("Remove")
    reader.upload(texts)
    if reader.script.column:
        reader.pick("Split by", reader.script.column)
    for label, side in zip(["First side", "Second side"], reader.script.sides, strict=False):
        reader.type(label, side)
    reader.click("Find shifts")
    reader.finds(".wl-badge", reader.label("Different"))
    reader.sees("The largest shifts")
    reader.picture("shifts")

    reader.sees("One word in detail")
    reader.type("Word", reader.script.word)
    reader.finds(".wl-quotation b", re.compile(reader.script.word, re.I))
    reader.page.locator(".st-key-one-word").evaluate("section => section.scrollIntoView()")
    reader.picture("word")

    reader.click("Save")
    figure = reader.page.get_by_role("button", name=reader.label("PNG, for an essay or slides"))
    assert actions.download(reader.page, figure)[1].startswith(b"\x89PNG")
    reader.page.keyboard.press("Escape")
    reader.choose("Methods, for a paper")
    expect(reader.page.locator(".wl-methods")).to_be_visible()
    report = reader.page.get_by_role("button", name=reader.label("Report"))
    assert reader.script.word in actions.downloaded(reader.page, report).decode()


def follow(chromium, address, language, novel, texts, pictures=None):
    """All three in one browser, as a new reader does them. Returns the labels that each one needed."""
    with new_browser(chromium, SCRIPTS[language].locale) as browser:
        page = browser.new_page()
        page.set_viewport_size(SCREEN)
        page.goto(address)
        readers = [Reader(page, language, pictures) for _ in range(3)]
        class_demo(readers[0])
        people_of_a_novel(readers[1], novel)
        research_question(readers[2], texts)
        expect(page.get_by_test_id("stException")).to_have_count(0)
    return [reader.labels for reader in readers]


if __name__ == "__main__":
    language, novel, texts = sys.argv[1:]
    expect.set_options(timeout=PATIENCE)
    with tempfile.TemporaryDirectory() as home, dashboard(home) as (address, _), launched_chromium() as chromium:
        follow(chromium, address, language, Path(novel), Path(texts), PICTURES)
