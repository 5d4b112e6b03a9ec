import re
from pathlib import Path

import streamlit
from playwright.sync_api import expect

from dashboard.shared.streamlit_words import WORDS
from tests.dashboard.actions import click, type_in, unfolded
from tests.dashboard.serving import new_browser


def test_each_browser_has_its_own_language_and_keeps_its_choice(server, chromium, browser):
    with new_browser(chromium, "zh-CN") as chinese:
        page, other = chinese.new_page(), browser.new_page()
        page.goto(f"{server[0]}/runs")
        other.goto(f"{server[0]}/runs")
        expect(page.get_by_role("link", name="探索")).to_be_visible()
        expect(other.get_by_role("link", name="Explore")).to_be_visible()
        page.get_by_role("radio", name="English").click()
        expect(page.get_by_role("link", name="Explore")).to_be_visible()
        page.reload()
        expect(page.get_by_role("radio", name="English")).to_be_checked()
        expect(page.get_by_role("link", name="Explore")).to_be_visible()


def test_a_switch_keeps_what_was_typed_and_changes_streamlits_words_too(visit):
    page = visit()
    type_in(page, "Window", "2")
    unfolded(page, "Epochs").fill("3")  # and not entered
    page.get_by_role("radio", name="中文").click()
    expect(page.locator("html")).to_have_attribute("lang", "zh")
    expect(page.get_by_role("textbox", name="窗口", exact=True)).to_have_value("2")
    expect(page.get_by_role("textbox", name="轮数", exact=True)).to_have_value("3")
    expect(uploader := page.get_by_test_id("stFileUploaderDropzone")).to_contain_text("每个文件最大 1")
    expect(page.get_by_role("combobox", name="语料")).to_have_value("中文演示文本 chinese")
    page.get_by_role("radio", name="English").click()
    expect(uploader).to_contain_text("per file")

    page.get_by_role("radio", name="中文").click()
    click(page, "运行演示")
    expect(page.get_by_text(re.compile("“熊猫”的近邻词.*“(猫|狗|兔子|老虎|猴子)”"))).to_be_visible()


def test_streamlit_still_says_what_is_translated_for_it():
    scripts = "".join(file.read_text("utf-8") for file in Path(streamlit.__file__).parent.glob("static/**/*.js"))
    put_together = "Press", "{place}", "The page"  # from parts, in Streamlit's scripts
    texts = [each.text for each in sum(WORDS.values(), ()) if not each.text.startswith(put_together)]
    assert [part for text in texts for part in re.split(r"\{\w+\}", text) if part not in scripts] == []
