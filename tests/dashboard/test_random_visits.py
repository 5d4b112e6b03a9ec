"""Whatever a person did, the form has all that they chose, and Train trains what it shows.

For more sequences than the suite has time for, set VISITS to their number.
"""

import json
import os
import random
import re
from contextlib import suppress

import pytest
from playwright.sync_api import expect

import wordlab
from backends.names import title_of
from backends.table import DEMO_BACKENDS
from corpora.files import File
from tests.dashboard.actions import choose_corpus, click, settle, unfolded, upload

STEPS = 14
NAMES = "ann", "bob", "cleo", "dan", "eve", "finn"  # which every text has
SOURCES = *["Upload files"] * 6, *["Paste text"] * 3, "pets"
OPTIONS = {"Stop words": "stop_words", "User dictionary": "dictionary", "Aliases": "aliases"}
SETTINGS = {"Dimensions": "dim", "Window": "window", "Epochs": "epochs"}
READ_FORM = """() => {
    const all = (selector) => [...document.querySelectorAll(`[data-testid=stSidebar] ${selector}`)];
    const fields = all(':is(input, textarea)[aria-label]').map((each) => [each.ariaLabel, each.value]);
    const files = all('[data-testid=stText]').map((each) => each.textContent);
    return {...Object.fromEntries(fields), files, words: all('').map((each) => each.textContent).join()};
}"""


class Person:
    """Does things in a browser, and remembers what the form should then hold."""

    def __init__(self, seed, browser, address):
        self.rng, self.browser, self.address = random.Random(seed), browser, address
        self.source, self.files, self.pasted, self.settings = "kingdom", [], "", {}
        self.first_source = "Paste text" if seed % 2 else "Upload files"
        self.typed = []  # an option's label, its value, and the texts that were chosen then
        self.library = {name: self.new_text() for name in ("a.txt", "b.txt", "c.txt")}
        self.page = browser.new_page()
        self.page.goto(address)

    def new_text(self):
        words = ["".join(self.rng.choices("aeioubdgklmnrst", k=5)) for _ in range(12)]
        lines = [" ".join([*self.rng.choices(words, k=6), name]) for name in NAMES * 2]
        return "\n".join([*lines, " ".join(NAMES)])

    @property
    def texts(self):
        pasted = [self.pasted] if self.pasted else []
        return {"Upload files": self.files, "Paste text": pasted}.get(self.source, [self.source])

    @property
    def options(self):
        in_force = {label: value for label, value, texts in self.typed if texts & set(self.texts)}
        return dict.fromkeys(OPTIONS, "") | in_force

    @property
    def path(self):
        return re.match(r"\w*", self.page.url.removeprefix(f"{self.address}/"))[0]

    def corpus(self):
        """As Python reads what they chose."""
        uploads = [File(name, self.library[name].encode()) for name in self.files]
        source = {"Upload files": uploads, "Paste text": File.of_text("pasted.txt", self.pasted)}
        options = {OPTIONS[label]: [value] for label, value in self.options.items() if value}
        return wordlab.corpus(source.get(self.source, self.source), **options)

    def expected(self):
        form = {"Corpus": self.source, "files": self.files if self.source == "Upload files" else []} | self.options
        if self.source == "Paste text":
            form["Text"] = self.pasted
        if self.texts:
            corpus = self.corpus()
            form["size"] = [corpus.tokens, len(corpus.words)]
        if self.texts and self.path == "":
            form |= dict.fromkeys(SETTINGS, "") | self.settings
        return form

    def shown(self):
        form = self.page.evaluate(READ_FORM)
        if size := re.search(r"([\d,]+) tokens and a vocabulary of ([\d,]+) words", form["words"]):
            form["size"] = [int(number.replace(",", "")) for number in size.groups()]
        return form

    def check(self, eventually):
        if self.path not in ("", "corpus"):
            return expect(self.page.get_by_role("heading", name=self.path)).to_be_visible()
        expected = self.expected()
        with suppress(AssertionError):  # the line below says more
            eventually(lambda: expected.items() <= self.shown().items(), 30)
        assert {label: self.shown().get(label) for label in expected} == expected
        settle(self.page)

    def possible_steps(self):
        moves = [self.reload, self.change_page, self.go_back, self.change_tab]
        if self.path not in ("", "corpus"):
            return [*moves, *[self.return_to_the_form] * 4]
        bring = {"Upload files": [self.upload], "Paste text": [self.paste]}.get(self.source, [self.choose_source])
        if not self.texts:
            return [*moves, *bring * 8]
        steps = [*moves, self.choose_source, *bring * 3, *[self.type_option] * 3]
        if self.source == "Upload files":
            steps += [self.remove] * 2
        return steps + [self.type_setting] * 2 if self.path == "" else steps

    def bring_own_text(self):
        self.source = self.first_source
        choose_corpus(self.page, self.source)

    def choose_source(self):
        self.source = self.rng.choice([each for each in SOURCES if each != self.source])
        choose_corpus(self.page, self.source)

    def upload(self):
        name = self.rng.choice(list(self.library))
        upload(self.page, name, self.library[name].encode())
        self.files = list(dict.fromkeys([*self.files, name]))
        expect(self.page.get_by_test_id("stText").filter(has_text=name)).to_be_visible()
        expect(self.page.get_by_test_id("stFileChip")).to_have_count(0)

    def remove(self):
        self.files.pop(place := self.rng.randrange(len(self.files)))
        self.page.get_by_role("button", name="Remove", exact=True).nth(place).click()

    def paste(self):
        self.pasted = self.new_text()
        self.fill("Text", self.pasted).press("Control+Enter")

    def fill(self, label, text):
        (box := unfolded(self.page, label)).fill(text)
        return box

    def type_option(self, key="Control+Enter"):
        label, names = self.rng.choice(list(OPTIONS)), self.rng.sample(NAMES, 2)
        value = {"Stop words": names[0], "User dictionary": " ".join(names), "Aliases": "=".join(names)}[label]
        self.typed.append((label, value, set(self.texts)))
        self.fill(label, value).press(key)

    def type_setting(self, key="Enter"):
        label = self.rng.choice(list(SETTINGS))
        self.settings[label] = str(self.rng.randint(2, 9))
        self.fill(label, self.settings[label]).press(key)

    def reload(self):
        self.page.reload()

    def go_to(self, path):
        if path != self.path:
            self.page.get_by_role("link", name=path.title() or "Compare", exact=True).click()
            self.page.wait_for_url(lambda _: self.path == path)

    def go_to_compare(self):
        self.go_to("")

    def change_page(self):
        self.go_to(self.rng.choice([path for path in ("", "corpus", "runs") if path != self.path]))

    def return_to_the_form(self):
        self.go_to(self.rng.choice(["", "corpus"]))

    def go_back(self):
        self.page.go_back()
        if not self.page.url.startswith(self.address):
            self.page.go_forward()

    def change_tab(self):
        self.page.keyboard.press("Control")
        if others := [page for page in self.browser.pages if page != self.page]:
            self.page = others[0]
            self.page.evaluate("dispatchEvent(new Event('focus'))")  # to a driven browser, every tab has the focus
        else:
            self.page = self.browser.new_page()
            self.page.goto(f"{self.address}/{self.rng.choice(['', 'corpus'])}")

    def steps(self):
        taken = {self.choose_source}
        yield self.bring_own_text
        for _ in range(STEPS):
            possible = self.possible_steps()
            (step,) = self.rng.choices(possible, [1 if each in taken else 6 for each in possible])
            taken.add(step)
            yield step
        yield self.go_to_compare
        if not self.texts:
            yield self.upload if self.source == "Upload files" else self.paste

    def train(self):
        """The last thing typed is not entered: the press of Train has to bring it."""
        for name in DEMO_BACKENDS[1:] if self.source == "pets" else []:
            click(self.page, title_of(name))
            settle(self.page)
        self.rng.choice([self.type_option, self.type_setting])(key="End")
        click(self.page, "Train 1 run")


@pytest.mark.parametrize("seed", range(int(os.environ.get("VISITS", 2))))
def test_the_run_is_what_the_page_showed(seed, tabs, server, eventually):
    person = Person(seed, tabs, server[0])
    person.check(eventually)
    for step in person.steps():
        print(step.__name__)  # pytest shows the sequence if it fails
        step()
        person.check(eventually)
    person.train()
    (run,) = eventually(wordlab.runs, 30)
    person.check(eventually)

    stored, shown = json.loads((run.folder / "run.json").read_text("utf-8")), person.shown()
    assert stored["corpus"]["fingerprint"] == person.corpus().fingerprint
    assert [stored["corpus"]["tokens"], stored["corpus"]["vocabulary"]] == shown["size"]
    for label, name in OPTIONS.items():
        assert "".join(stored["corpus"]["options"][name]) == shown[label]
    for label, name in SETTINGS.items():
        grey = unfolded(person.page, label).get_attribute("placeholder")
        assert stored["settings"][name] == int((shown[label] or grey).replace(",", ""))
