"""Your own task on Scores, and the code on Runs, in a real browser."""

import numpy as np
from playwright.sync_api import expect

import wordlab
from corpora.files import File
from tests.dashboard.actions import click, csv_rows, downloaded, pick, saved, settle, tick_first_run, upload

JOB = 150_000  # milliseconds, for a new process that imports scikit-learn on a busy machine


def reviews(label="**mood**"):
    rng, moods = np.random.default_rng(0), {"good": "很好 好吃 不错 喜欢 满意", "bad": "难吃 太慢 失望 不好 凉了"}
    rows = [
        f"{number},{'，'.join(rng.choice(f'{words} 外卖 米饭 今天 师傅'.split(), 6))},{mood}"
        for number, (mood, words) in enumerate([*moods.items()] * 100)
    ]
    return "\n".join([f"id,review,{label}", *rows]).encode()


def test_a_label_column_is_picked_from_the_runs_own_table_and_the_result_survives_a_reload(visit):
    runs = wordlab.train(File("reviews.csv", reviews()), backend="numba", dim=[1, 8], epochs=20)
    page = visit("scores", runs)
    expect(page.get_by_role("button", name="Download the Chinese tests")).to_be_visible()
    expect(page.get_by_text("WordSim-353")).to_have_count(0)
    expect(page.get_by_text("cannot be labels: id.")).to_be_visible()
    pick(page, "Label column", "**mood** (reviews.csv)")
    expected = wordlab.evaluate(runs, label_column="**mood**")
    for _ in range(2):
        expect(page.locator(".wl-task td:nth-child(2)")).to_have_text([score.text() for score in expected], timeout=JOB)
        expect(page.get_by_text("test texts in training")).to_be_visible()
        page.reload()
    expect(page.get_by_text("This verdict uses only your own tests.")).to_be_visible()
    page.get_by_role("textbox", name="New texts").fill("好吃，很满意\n太慢，难吃\nhello")
    page.keyboard.press("Control+Enter")
    answers = page.locator(".wl-predictions td:nth-child(2)")
    expect(answers).to_have_text(["good", "bad", "The classifier knows none of these words."], timeout=JOB)
    exec(page.get_by_test_id("stCode").inner_text(), names := {})
    assert names["model"].predict(["好吃，很满意", "太慢，难吃"]).tolist() == ["good", "bad"]
    settle(page)
    assert [float(row["accuracy"]) for row in csv_rows(saved(page, 0, "CSV")[1])] == [each.score for each in expected]

    click(page, "Compare", "link")
    settle(page)
    report = downloaded(page, page.get_by_role("button", name="Report")).decode()
    assert all(words in report for words in ("Your task", *(score.text() for score in expected)))


def test_scoring_an_uploaded_table_can_be_cancelled_and_started_again(visit):
    page = visit("scores", wordlab.train("pets", epochs=1))
    page.get_by_text("Your own task").click()
    upload(page, "labels.csv", reviews("mood"))
    expect(page.get_by_text("cannot be labels: id.")).to_be_visible()
    pick(page, "Label column", "mood")
    click(page, "Cancel")
    click(page, "Start again")
    expect(page.locator(".wl-badge")).to_have_text("TF-IDF wins", timeout=JOB)
    expect(page.get_by_text("0.0% of tokens")).to_be_visible()
    expect(page.get_by_text("The run has no vector")).to_have_count(0)
    expect(page.get_by_role("heading", name="Score by training time")).to_have_count(0)


def test_runs_hands_out_a_script_and_its_tokens(visit):
    (run,) = wordlab.train("pets", epochs=1, objective="softmax")
    page = visit("runs")
    tick_first_run(page)
    page.get_by_text("The code").click()
    click(page, "gensim", "radio")
    expect(page.get_by_role("alert")).to_contain_text("full softmax, which gensim does not have")
    click(page, "PyTorch", "radio")
    expect(page.get_by_test_id("stCode")).to_contain_text("cross_entropy")
    assert downloaded(page, page.get_by_role("button", name="Script")).decode() == wordlab.recipe(run, "torch")
    assert downloaded(page, page.get_by_role("button", name="Tokens file")).startswith(b"mia likes cats\n")
