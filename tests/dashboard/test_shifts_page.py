"""Shifts, in a real browser."""

import random

from playwright.sync_api import expect

import wordlab
from corpora.builtin import gazette

SEARCH = 120_000  # milliseconds; it starts two processes and trains


def year_of_stories(year):
    rng = random.Random(year)
    subjects = rng.choices(["animals", "machines"], k=700)
    return "\n".join(" ".join(gazette.sentence(subject, year, rng) for _ in range(3)) for subject in subjects)


def test_the_example_takes_one_click_and_survives_a_reload(visit):
    page = visit("shifts")
    page.get_by_role("button", name="Run the example").click()
    expect(page.locator(".wl-badge")).to_have_text("Different", timeout=SEARCH)
    word = page.get_by_role("textbox", name="Word", exact=True)
    word.fill("Cloud")
    word.press("Enter")
    expect(page.locator(".wl-quotation b")).to_have_text(["cloud", "cloud"])
    expect(page.get_by_role("heading", name="Its course")).to_be_visible()
    page.reload()
    expect(page.locator(".wl-quotation b")).to_have_text(["cloud", "cloud"])
    with page.expect_download() as download:
        page.get_by_role("button", name="Report").click()
    assert "“cloud” shifted" in download.value.path().read_text("utf-8")

    wordlab.delete(*wordlab.runs())
    page.reload()
    expect(page.get_by_text("has been deleted")).to_be_visible()


def test_two_uploads_are_kept_through_a_reload_and_a_short_one_is_refused(visit):
    page = visit("shifts")
    page.get_by_role("radio", name="Two texts").click()
    for side, (name, text) in enumerate([("<i>old.txt", year_of_stories(1900)), ("__new__.txt", "Far too short.")]):
        file = {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
        page.locator("input[type=file]").nth(side).set_input_files(file)
        expect(page.get_by_test_id("stText").filter(has_text=name)).to_be_visible()
    page.reload()
    page.set_viewport_size({"width": 1280, "height": 600})
    expect(page.get_by_role("button", name="Find shifts")).to_be_in_viewport()
    page.get_by_role("button", name="Find shifts").click()
    expect(page.locator(".wl-badge")).to_have_text("Too little text")
    expect(page.locator(".wl-verdict")).to_contain_text("__new__.txt has 0 tokens")


def test_differences_leads_here_with_its_two_texts(visit, tmp_path):
    runs = []
    for year in 1900, 2019:
        (path := tmp_path / f"{year}.txt").write_text(year_of_stories(year), "utf-8")
        runs += wordlab.train(path, backend="numba", epochs=1)
        path.unlink()
    page = visit("differences", runs)
    page.get_by_role("link", name="See which words these texts use differently").click()
    page.get_by_role("button", name="Find shifts").click()
    expect(page.locator(".wl-verdict")).to_contain_text(
        "“1900.txt” and “2019.txt” use words more differently", timeout=SEARCH
    )
    expect(page.locator(".wl-verdict")).to_contain_text("“mouse”")
