"""The pages, in a real browser."""

import re

import numpy as np
import psutil
import pytest
from playwright.sync_api import expect

import wordlab
from backends.names import title_of
from backends.table import DEMO_BACKENDS
from corpora.builtin import chinese, kingdom
from corpora.files import File
from tests.dashboard.actions import (
    CURVES,
    DOTS,
    choose_corpus,
    click,
    download,
    downloaded,
    settle,
    tick_first_run,
    type_in,
    upload,
)  # fmt: skip
from wordlab.formats.write_vectors import to_bytes
from wordlab.storage.vector_files import MAPPED_FROM


def test_one_click_trains_the_demo_and_a_point_picks_its_word(visit, server):
    page = visit()
    click(page, "Train the demo")
    expect(page.locator(".wl-finding")).to_contain_text("NumPy, PyTorch and Gensim mostly agree")
    expect(page.locator(DOTS)).to_have_count(3)
    click(page, "Curves", "radio")
    expect(page.locator(".wl-card", has_text="final loss")).to_have_count(3)
    expect(page.locator(CURVES)).to_have_count(3)
    click(page, "Neighbours", "radio")
    expect(page.locator(".wl-neighbours")).to_have_count(3)
    for column, run in zip(page.locator(".wl-neighbours").all(), wordlab.runs(), strict=True):
        expect(column.locator(".wl-word")).to_have_text([word for word, _ in run.vectors.neighbours("queen")])

    click(page, "Maps", "radio")
    expect(page.locator(DOTS)).to_have_count(3)
    settle(page)
    page.locator(f"{DOTS} path[aria-label*='Word: cow']").first.click(force=True)
    expect(page.get_by_text(re.compile("nearest to “(cow|horse|dog|cat|sheep|goat)”"))).to_be_visible()
    expect(box := page.get_by_role("textbox", name="Word", exact=True)).not_to_be_empty()
    word = box.input_value()
    expect(page).to_have_url(re.compile(f"word={word}"))
    page.reload()
    expect(page.get_by_text(f"nearest to “{word}”")).to_be_visible()

    click(page, "PCA", "radio")
    before = page.get_by_text("of the variance").first.inner_text()
    page.get_by_role("slider").press("Home")
    expect(page.get_by_text("of the variance").first).not_to_have_text(before)

    assert b"wordlab train kingdom" in downloaded(page, page.get_by_role("button", name="Report"))

    process = psutil.Process(server[2].pid)
    assert {each.laddr.ip for each in process.net_connections() if each.status == "LISTEN"} == {"127.0.0.1"}
    assert not any("libtorch" in part.path for part in getattr(process, "memory_maps", list)())


def test_a_reload_loses_nothing_and_cancel_and_resume_work(visit, eventually):
    page = visit()
    for name in DEMO_BACKENDS[1:]:
        click(page, title_of(name))
    type_in(page, "Epochs", "20000")
    click(page, "Train 1 run")
    expect(page.locator(CURVES)).to_have_count(1)
    page.reload()
    expect(page.get_by_text(re.compile(r"about .* left"))).to_be_visible()
    click(page, "Cancel")
    expect(page.get_by_text("Cancelled.", exact=True)).to_be_visible()
    (run,) = wordlab.runs()
    click(page, "Resume")
    eventually(lambda: len(wordlab.get(run.id).loss) > len(run.loss))


def test_an_upload_is_shown_on_corpus_and_trained_on_compare(visit):
    page = visit("corpus")
    choose_corpus(page, "Upload files")
    upload(page, "a.pdf", b"%PDF-1.7 stream")
    expect(page.get_by_role("alert").filter(has_text="a.pdf cannot be read as PDF")).to_be_visible()
    page.reload()
    click(page, "Remove")
    expect(page.get_by_role("alert")).to_have_count(0)
    upload(
        page,
        "评论.csv",
        ("编号,内容\n" + "".join(f"{i},{line}\n" for i, line in enumerate(chinese.text().split()))).encode("gbk"),
    )
    expect(page.locator(".wl-table").first).to_contain_text("评论.csvtablegb18030内容")
    expect(page.locator(CURVES)).to_have_count(2)

    click(page, "Compare", "link")
    click(page, "Train on this text")
    expect(page.locator(DOTS)).to_have_count(1)
    click(page, "Neighbours", "radio")
    settle(page)
    type_in(page, "Word", "熊猫")
    expect(page.locator(".wl-neighbours").first).to_contain_text("老虎")
    type_in(page, "Window", "0")
    expect(page.get_by_text("Window is 0")).to_be_visible()


def test_odd_words_and_names_stay_text(visit):
    odd = ["__init__", "$x$", "<b>", "![a](http://127.0.0.1:9/b)", "=sum(1)", "lr=0.1", "null", "007", ":red[x]"]
    runs = wordlab.train(File("**name**.txt", " ".join(odd * 3).encode()), tokens="whitespace", dim=[4, 5], epochs=20)
    page = visit(runs=runs)
    type_in(page, "Word", odd[0])
    expect(page.get_by_text(f"nearest to “{odd[0]}”")).to_be_visible()
    expect(page.locator(".mark-text text", has_text="__init__").first).to_be_visible()
    click(page, "Neighbours", "radio")
    expect(page.locator(".wl-neighbours")).to_have_count(2)
    assert sorted(page.locator(".wl-neighbours").first.locator(".wl-word").all_inner_texts()) == sorted(odd[1:])
    type_in(page, "Word", "![b](http://127.0.0.1:9/c)")
    expect(page.get_by_text("“![b](http://127.0.0.1:9/c)” does not occur")).to_have_count(2)


def test_differences_trains_the_missing_seeds_and_then_gives_a_verdict(visit):
    page = visit("differences", wordlab.train("news", window=[2, 10], epochs=10))
    expect(page.locator(".wl-badge")).to_have_text("Too few seeds")
    click(page, "Train the 4 missing runs")
    expect(page.locator(".wl-badge")).to_have_text("Different")
    (pair,) = wordlab.compare(wordlab.runs()).pairs
    expect(page.locator(".wl-table").first.locator("td:first-child")).to_have_text(
        [row["word"] for row in pair.changed()]
    )
    expect(page.locator(".mark-rect.role-mark path")).to_have_count(30)
    click(page, "Compare", "link")
    click(page, "Neighbours", "radio")
    expect(page.get_by_text("2 of 3 seeds ·").first).to_be_visible()
    expect(page.get_by_text("3 of 3 seeds ·")).to_have_count(0)


def test_scores_with_a_sweep_an_analogy_and_own_questions(visit):
    runs = wordlab.train("kingdom", dim=[2, 32])
    page = visit("scores", runs)
    expect(page.locator(".wl-table").first).to_contain_text(wordlab.evaluate(runs[0])[0].text())
    expect(page.locator(".wl-table").first).to_contain_text("too few items")
    expect(page.locator(DOTS)).to_have_count(2)
    for label, word in zip("abc", ("france", "paris", "japan"), strict=True):
        type_in(page, label, word)
    expect(page.locator(".wl-neighbours").last.locator(".wl-word").first).to_have_text("tokyo")
    page.get_by_text("Your own test files").click()
    upload(
        page.get_by_test_id("stExpander").filter(has_text="Your own test files"),
        "mine.txt",
        b"king queen 9\nking soup 1\n" * 10,
    )
    expect(page.locator(".wl-table").first).to_contain_text(re.compile("mine.txt.*20 of 20 items"))
    page.reload()
    expect(page.locator(".wl-table").first).to_contain_text("mine.txt")


def test_runs_imports_renames_exports_and_deletes_while_other_tabs_look_on(visit, eventually):
    (run,) = wordlab.train("kingdom")
    page = visit("runs")
    page.get_by_role("button", name="Import vectors").click()
    upload(page, "mine.vec", to_bytes(run.vectors, "word2vec") + b"king" + b" 1" * 32)
    expect(
        page.get_by_text(re.compile(r"Imported \d+ words from mine.vec.*repeating an earlier word: king"))
    ).to_be_visible()
    imported = wordlab.runs()[-1]
    others = [visit(path, [run, imported]) for path in ("", "", "differences", "scores")]
    expect(others[0].locator(DOTS)).to_have_count(2)

    page.bring_to_front()
    tick_first_run(page)
    assert downloaded(page, page.get_by_role("button", name="Download vectors")) == to_bytes(run.vectors, "word2vec")
    type_in(page, "Name", "<i>best</i>")
    eventually(lambda: wordlab.get(imported.id).name == "<i>best</i>")
    expect(page.locator("td", has_text="<i>best</i>")).to_be_attached()
    settle(page)
    assert download(page, page.get_by_role("button", name="Download vectors"))[0] == "i-best-i.txt"
    click(page, "Delete")
    expect(page.get_by_role("dialog")).to_contain_text(f"<i>best</i> · {imported.id[:4]}")
    click(page, "Delete permanently")
    expect(page.get_by_text("Deleted 1 run.")).to_be_visible()
    expect(page.get_by_text("1 run and its text")).to_be_visible()

    type_in(others[0], "Word", "king")
    expect(others[0].get_by_text("nearest to “king”")).to_be_visible()
    for other in others[1:]:
        other.reload()
        expect(other.get_by_role("button", name="Runs: 1 of 1")).to_be_visible()
        expect(other.get_by_text(f"Run {imported.id} is not in the store")).to_be_visible()


def test_a_large_text_is_read_behind_a_bar_and_deleting_gives_all_its_disk_back(visit, server, tmp_path, eventually):
    (path := tmp_path / "long.txt").write_text(kingdom.text() * 100, "utf-8")
    corpora, process = server[1] / "corpora", psutil.Process(server[2].pid)

    def large_copies():
        return [ids.parent for ids in corpora.glob("[!.]*/ids.npy") if ids.stat().st_size > 10**6]

    page = visit()
    choose_corpus(page, "File or folder on this computer")
    type_in(page, "Path", str(path))
    (reader,) = eventually(lambda: [each for each in process.children() if "wordlab.jobs.job" in each.cmdline()])
    reader.suspend()  # or it might finish first
    try:
        click(page, "Cancel")
        expect(page.get_by_text("cancelled: Reading the text")).to_be_visible()
    finally:
        reader.resume()
    eventually(lambda: not reader.is_running())
    assert not large_copies()
    click(page, "Start again")
    expect(page.get_by_role("button", name="Train 1 run")).to_be_visible()
    (first,) = large_copies()

    page.get_by_text("Text options").click()
    page.get_by_text("Keep case").click()
    eventually(lambda: not first.exists() and large_copies())
    type_in(page, "Epochs", "1")
    settle(page)
    click(page, "Train 1 run")
    expect(page.locator(DOTS)).to_have_count(1)
    (run,) = wordlab.runs()
    assert large_copies() == [run.corpus_folder]

    settle(page)
    expect(visit("corpus", [run]).get_by_role("button", name="Save")).to_be_visible()  # another tab, which stays open
    wordlab.delete(run)
    click(page, "Runs", "link")
    eventually(lambda: not any(str(corpora) in part.path for part in mapped(process)), 10)


def mapped(process):
    return process.memory_maps() if psutil.LINUX else []


@pytest.mark.skipif(not psutil.LINUX, reason="it reads the server's maps")
def test_the_server_lets_go_of_a_run_that_a_command_deleted(visit, server, tmp_path, eventually):
    matrix = np.random.default_rng(0).random((MAPPED_FROM // 1000, 300), np.float32)
    np.savez(tmp_path / "large.npz", words=[f"word{number}" for number in range(len(matrix))], vectors=matrix)
    run, process = wordlab.import_vectors(tmp_path / "large.npz"), psutil.Process(server[2].pid)

    def holds_the_run():
        return any(str(server[1] / "runs") in part.path for part in mapped(process))

    page = visit(runs=[run])
    expect(page.locator(DOTS)).to_have_count(1)
    assert holds_the_run()
    wordlab.delete(run)
    click(page, "Runs", "link")
    expect(page.get_by_text("There are no runs yet")).to_be_visible()
    eventually(lambda: not holds_the_run(), 10)
