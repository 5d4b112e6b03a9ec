"""Saved figures and the report, against the page that they come from."""

import io
import re
from xml.etree import ElementTree

from PIL import Image
from playwright.sync_api import expect

import wordlab
from tests.dashboard.actions import DOTS, click, csv_rows, download, saved, settle, type_in

LABELS = ".mark-text.role-mark text"


def test_a_saved_map_is_the_one_on_screen(visit):
    page = visit(runs=wordlab.train("chinese", backend="numba"))
    type_in(page, "Word", "老虎")
    expect(page.locator(f"{LABELS}[font-weight='700']")).to_have_text(["老虎"])
    settle(page)
    name, svg = saved(page, 0, "SVG")
    assert name == "t-SNE-maps-of-chinese.svg"
    on_screen = page.locator(LABELS).all_text_contents()
    assert set(on_screen) <= set(ElementTree.fromstring(svg).itertext())
    assert Image.open(io.BytesIO(saved(page, 0, "PNG")[1])).width > 2000
    rows = csv_rows(saved(page, 0, "CSV")[1])
    assert len(rows) == page.locator(f"{DOTS} path").count()
    assert [(row["word"], row["map"][:5]) for row in rows if row["role"] == "looked up"] == [("老虎", "t-SNE")]


def test_a_map_that_is_saved_halfway_cannot_pass_for_the_finished_one(visit):
    page = visit(runs=wordlab.train("kingdom", backend="numba"))
    click(page, "PCA", "radio")
    expect(page.get_by_text("of the variance")).to_be_visible()
    for _ in range(2):
        page.get_by_role("slider").press("ArrowLeft")
    expect(page.locator(".wl-map-caption")).to_contain_text("40% of training done")
    settle(page)
    name, svg = saved(page, 0, "SVG")
    assert name == "PCA-maps-at-40-percent-of-kingdom.svg"
    assert re.search("PCA of .* 40% of training", " ".join(ElementTree.fromstring(svg).itertext()))


def test_every_chart_of_the_other_pages_saves(visit):
    page = visit("corpus", wordlab.train("kingdom", backend="numba", dim=[8, 16, 32]))
    for link, menus, heading in (
        ("Corpus", 1, "count in the text"),
        ("Differences", 3, "share of neighbours in common"),
        ("Scores", 1, "95% interval from"),
    ):
        click(page, link, "link")
        expect(page.get_by_role("heading", name=link, exact=True)).to_be_visible()
        settle(page)
        expect(page.get_by_role("button", name="Save")).to_have_count(menus)
        assert heading in csv_rows(saved(page, 0, "CSV")[1])[0]
        for menu in range(menus):
            assert b"role-mark" in saved(page, menu, "SVG")[1]


def test_the_report_shows_what_the_page_shows(visit, tabs):
    runs = [*wordlab.train("kingdom", backend="numba", lr=[0.025, 50]), wordlab.baseline("kingdom", "lda", dim=3)]
    page = visit(runs=runs)
    type_in(page, "Word", "king - man + woman")
    expect(page.get_by_text("nearest to “king")).to_be_visible()
    click(page, "Curves", "radio")
    click(page, "By seconds", "radio")
    click(page, "Maps", "radio")
    click(page, "PCA", "radio")
    expect(page.get_by_text("of the variance")).to_have_count(2)
    page.get_by_role("slider").press("ArrowLeft")
    expect(page.locator(".wl-map-caption")).to_contain_text("of training done")
    settle(page)
    name, content = download(page, page.get_by_role("button", name="Report"))
    assert name == "report-on-kingdom.html"
    report = tabs.new_page()
    report.set_content(content.decode())

    for part in ".wl-finding", ".wl-subject", ".wl-card", ".wl-problem":
        assert report.locator(part).all_text_contents() == page.locator(part).all_text_contents()
    expect(report.locator(".wl-problem")).to_contain_text("It diverged")
    expect(report.locator("section", has_text="Loss").nth(1)).to_contain_text("Seconds of training")
    maps = report.locator("figure", has_text=page.locator(".wl-map-caption").text_content())
    for subtitle in page.locator(".wl-map-title .wl-quiet").all_text_contents():
        expect(maps).to_contain_text(re.search(r"\d+%", subtitle)[0])
    positions = "all => all.map(dot => dot.getAttribute('aria-label'))"
    assert maps.locator(f"{DOTS} path").evaluate_all(positions) == page.locator(f"{DOTS} path").evaluate_all(positions)
    click(page, "Neighbours", "radio")
    expect(page.locator(".wl-neighbours")).to_have_text(report.locator(".wl-neighbours").all_text_contents())
    click(page, "Topics", "radio")
    topics = report.locator("section", has_text="Topics").locator("table")
    expect(page.locator(".wl-table")).to_have_text(topics.text_content())
    expect(report.locator("section").last).to_contain_text("MethodsThe text “kingdom”")
