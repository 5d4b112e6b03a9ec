"""The Shifts page."""

import random

import pytest
from playwright.sync_api import expect

import wordlab
from corpora.builtin import gazette
from corpora.files import File
from dashboard.shifts import page as shifts_page
from tests.pages import html_of, labelled, open_page
from wordlab.features.shifts.entry import shifts_job
from wordlab.features.shifts.sides import Split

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
    expect(page.get_by_role("heading", name="Its use in each period")).to_be_visible()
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
    expect(page.locator(".wl-badge")).to_have_text("Too little text", timeout=SEARCH)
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
        "“1900.txt” and “2019.txt” use words differently", timeout=SEARCH
    )
    expect(page.locator(".wl-verdict")).to_contain_text("“mouse”")


@pytest.fixture(scope="module")
def long_named():
    """The files of two texts, with names of 80 characters."""
    return [
        [File(f"{'report_of_the_board_' * 4}{year}"[-76:] + ".txt", year_of_stories(year).encode())]
        for year in (1900, 2019)
    ]


def address_of(texts):
    """Of a search by the owner, of which no page knows anything: as after a restart."""
    searched = shifts_job(lambda share: None, texts, Split(), "", {"backend": "numba", "dim": 16, "epochs": 3})
    return f"{searched.run}-{searched.key}"


def page_at(result, language="en"):
    page, tab = open_page(shifts_page)
    tab.browser.choices.language = language
    tab.follow({"result": result})
    return page.run()


def test_an_address_brings_its_result_to_another_browser(long_named):
    assert "“mouse”" in html_of(page_at(address_of(long_named)))


def test_an_address_opens_in_each_readers_language_with_the_names_as_they_were_given(long_named):
    result = address_of([[File("news.txt", files[0].content)] for files in long_named])
    for language, name, other in [("en", "news.txt (first)", "第一个"), ("zh", "news.txt（第一个）", "first")] * 2:
        shown = html_of(page_at(result, language))
        assert name in shown and other not in shown


@pytest.mark.parametrize("form", ["", "{run}", "-{key}", "{run[0]}-{key}", "{run}-000000000000"])
def test_without_the_whole_address_a_visitor_sees_no_result(long_named, form):
    run, key = address_of(long_named).split("-")
    shown = html_of(page_at(form.format(run=run, key=key)))
    assert "report_of" not in shown and "wl-note" in shown


def test_long_names_are_shortened_in_the_table(long_named):
    headings = page_at(address_of(long_named)).dataframe[0].proto.columns
    assert "1900" in headings and "2019" in headings and "report_of" not in headings


def test_a_second_side_alone_stays_second(eventually):
    page, tab = open_page(shifts_page)
    tab.browser.choices.text.source = "gazette"
    eventually(lambda: any(box.label == "Second side" for box in page.run().text_input))
    labelled(page.text_input, "Second side").set_value("1990..")
    assert "“year 1880 to 1989” against “year 1990 to 2019”" in html_of(page.run())


def test_the_unit_and_the_words_of_the_form_reach_the_search(eventually, monkeypatch):
    asked = []
    monkeypatch.setattr(shifts_page, "start_shifts", lambda texts, split, *_, **__: asked.append(split))
    page, tab = open_page(shifts_page)
    tab.browser.choices.text.source = "gazette"
    eventually(lambda: any(box.label == "Unit to shuffle" for box in page.run().selectbox))
    labelled(page.selectbox, "Unit").set_value("year").run()
    labelled(page.text_input, "Only these words").set_value("mouse, words.txt").run()
    labelled(page.button, "Find shifts").click().run()
    assert [(each.unit, each.words) for each in asked] == [("year", ("mouse", "words.txt"))]


def test_a_clicked_word_comes_into_view_each_time(visit, long_named):
    page = visit("shifts")
    page.set_viewport_size({"width": 1280, "height": 800})
    page.goto(f"{page.url.partition('?')[0]}?result={address_of(long_named)}")
    box, table = page.get_by_role("textbox", name="Word", exact=True), page.get_by_test_id("stDataFrame")
    expect(box).not_to_have_value("")  # it is drawn a moment before it is filled
    leader = box.input_value()
    for _ in range(2):
        box.fill("badger")
        box.press("Enter")
        expect(page.locator(".wl-quotation b")).to_have_text(["badger", "badger"])
        page.get_by_role("heading", name="Shifts", exact=True).scroll_into_view_if_needed()
        expect(page.locator(".wl-usages")).not_to_be_in_viewport()
        table.click(position={"x": 40, "y": 52})
        expect(page.locator(".wl-quotation b")).to_have_text([leader, leader])
        expect(page.locator(".wl-usages")).to_be_in_viewport(ratio=0.9)
    assert f"shown={leader}" in page.url
