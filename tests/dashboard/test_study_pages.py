"""Differences and Scores, in a real browser."""

from playwright.sync_api import expect

import wordlab


def test_both_pages_name_the_runs_that_diverged_and_judge_only_the_others(visit):
    runs = wordlab.train("kingdom", backend="numba", lr=[0.025, 50], seeds=3)
    for path in "scores", "differences":
        page = visit(path, runs)
        expect(page.get_by_text("Left out: Numba, lr 50 (seeds 1, 2 and 3). It diverged.")).to_be_visible()
        expect(page.locator(".wl-subject")).to_contain_text("kingdom")
    expect(page.get_by_text("nothing to compare it with")).to_be_visible()
    expect(page.locator(".wl-badge")).to_have_count(0)


def test_scores_trains_the_missing_seeds_and_then_says_which_run_to_take(visit):
    page = visit("scores", wordlab.train("kingdom", backend="numba", dim=[2, 32]))
    expect(page.locator(".wl-badge")).to_have_text("Too few seeds")
    page.get_by_role("button", name="Train the 4 missing runs").click()
    expect(page.locator(".wl-verdict")).to_contain_text("Choose “Numba, dim 32”")
    expect(page.get_by_text("mean of 3 seeds")).to_have_count(2)
    expect(page.locator(".wl-duels td").first).to_have_text("Numba, dim 2")
