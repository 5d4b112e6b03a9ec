"""Explore's views, without a browser."""

import pytest

import wordlab
from dashboard.explore import page as explore
from tests.pages import html_of, open_page


@pytest.fixture(scope="module")
def seeds():
    return wordlab.train("kingdom", backend="numba", seeds=3)


def opened(runs, **address):
    page, tab = open_page(explore, runs)
    tab.page = "explore"
    tab.follow({"runs": " ".join(run.id for run in runs)} | address)
    return page.run(), tab


def test_a_link_opens_the_view_that_it_names(seeds):
    assert "All 95 words" in html_of(opened(seeds)[0])
    assert "All 95 words" not in html_of(opened(seeds, view="axes")[0])


def typed(page, words):
    return html_of(page.text_area[0].set_value(words).run())


def test_word_sets_open_with_an_answer(seeds):
    assert "are the most alike" in html_of(opened(seeds, view="sets")[0])


def test_two_words_with_a_space_are_a_pair_and_a_missing_word_is_named(seeds):
    page, _ = opened(seeds, view="sets")
    assert "The cosine similarity of “king” and “queen”" in typed(page, "king queen")
    assert "“dragon” does not occur" in typed(page, "king, dragon, queen")


def test_a_typed_list_never_names_a_file(seeds, tmp_path):
    (tmp_path / "list.txt").write_text("king\nqueen", "utf-8")
    assert "at least two different words" in typed(opened(seeds, view="sets")[0], str(tmp_path / "list.txt"))


def test_a_cluster_fills_the_box(seeds):
    page, _ = opened(seeds, view="sets")
    cluster = wordlab.word_map(seeds[0]).clusters[0]
    next(box for box in page.selectbox if box.label.startswith("Or take the first")).set_value(cluster.name).run()
    assert page.text_area[0].value.split(", ") == cluster.words[:20]


def test_a_card_offers_resamples(seeds):
    assert "Train 10 resamples" in [button.label for button in opened(seeds, find="queen")[0].button]


def test_resamples_are_offered_and_then_used(store, eventually):
    page, _ = opened(wordlab.train("kingdom", backend="numba", epochs=1), view="sets")
    assert "resamples" not in html_of(page)
    next(button for button in page.button if button.label == "Train 10 resamples").click().run()
    eventually(lambda: all(run.status == "done" for run in wordlab.runs()))
    assert "In 10 resamples" in html_of(page.run())


def test_a_switch_puts_the_rare_words_on_the_map():
    sentences = [[f"w{row * step % 200}" for step in range(1, 11)] for row in range(4000)] + [["w0", "rare"]] * 5
    page, _ = opened(wordlab.train(sentences, backend="numba", epochs=1))
    assert "leaves out 1 rarer word" in html_of(page)
    assert "All 201 words" in html_of(page.toggle[0].set_value(True).run())


def test_word_sets_start_from_the_likely_names():
    text = "Then said Anna to Boris that the soup was cold. But then Boris told Clara so. And so Clara asked Anna. "
    page, _ = opened(wordlab.train([f"{text} It was day {day}." for day in range(30)], backend="numba"), view="sets")
    assert set(page.text_area[0].value.split(", ")) == {"anna", "boris", "clara"}


def test_a_switch_includes_the_words_of_a_sum(seeds):
    page, _ = opened(seeds, find="queen - man + man")
    assert 'wl-headword">queen' not in html_of(page)
    assert 'wl-headword">queen' in html_of(page.toggle[0].set_value(True).run())
