from playwright.sync_api import expect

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
