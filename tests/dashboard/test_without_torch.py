"""PyTorch is not made for Intel Macs. There, all the rest works."""

import os
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from playwright.sync_api import expect

from tests.dashboard.actions import CURVES, click, settle
from tests.dashboard.serving import dashboard

HIDE_TORCH = """
from importlib.machinery import PathFinder
find = PathFinder.find_spec
PathFinder.find_spec = lambda name, *rest: None if name == "torch" else find(name, *rest)
"""


@pytest.fixture(scope="module", autouse=True)
def no_torch(tmp_path_factory):
    """In every process that is started meanwhile."""
    folder = tmp_path_factory.mktemp("site")
    (folder / "sitecustomize.py").write_text(HIDE_TORCH, "utf-8")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(folder), prepend=os.pathsep)
        yield


@pytest.fixture(scope="module")
def server(no_torch, chromium, tmp_path_factory):
    home = tmp_path_factory.mktemp("dashboard")
    with dashboard(home) as (address, process):
        yield address, home, process


@pytest.mark.parametrize(
    ("system", "machine", "has_torch"),
    [("darwin", "x86_64", False), ("darwin", "arm64", True), ("win32", "AMD64", True), ("linux", "x86_64", True)],
)
def test_torch_is_required_wherever_it_has_a_wheel(system, machine, has_torch):
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))["project"]
    (torch,) = (each for each in map(Requirement, project["dependencies"]) if each.name == "torch")
    assert torch.marker.evaluate({"sys_platform": system, "platform_machine": machine}) == has_torch


def test_the_defaults_train_and_asking_for_torch_says_why_not(cli, store):
    assert [run["status"] for run in cli("train", "pets", "--json")] == ["done"]
    for flag in "--backend=torch", "--optimizer=adam":
        assert "PyTorch is not installed. Except on Intel Macs" in cli("train", "pets", flag, fails=True).stderr


def test_the_demo_trains_on_the_others_and_every_page_opens(visit):
    page = visit()
    expect(page.get_by_text("on NumPy and Gensim, and compare")).to_be_visible()
    expect(page.get_by_role("button", name="Train 2 runs")).to_be_visible()
    click(page, "Train the demo")
    expect(page.get_by_role("button", name="Report")).to_be_visible()
    expect(page.locator(".wl-finding")).to_contain_text("NumPy and Gensim")
    click(page, "Curves", "radio")
    expect(page.locator(CURVES)).to_have_count(2)
    links = page.get_by_test_id("stTopNavLink").filter(visible=True)
    assert links.count() >= 8
    for link in links.all()[1:]:
        link.click()
        expect(link).to_have_attribute("aria-current", "page")
        settle(page)
        expect(page.get_by_test_id("stException").or_(page.get_by_test_id("stAlertContentError"))).to_have_count(0)
