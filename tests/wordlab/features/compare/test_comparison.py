"""Verdicts on pairs of groups, and what is said beside them."""

import json
import re
from dataclasses import replace

import numpy as np
import pytest
from click.testing import CliRunner

import wordlab
from corpora.builtin import kingdom
from corpora.builtin.presets import PRESETS
from corpora.files import File
from corpora.language import LANGUAGE
from wordlab.cli.compare_commands import compare as command
from wordlab.draw.neighbour_columns import neighbour_columns
from wordlab.features.compare import comparison, findings
from wordlab.features.compare.agreement import agreement
from wordlab.features.compare.cards import card
from wordlab.features.compare.loss_curves import loss_figure
from wordlab.features.compare.maps_layout import Atlas
from wordlab.features.compare.neighbourhoods import Neighbourhoods
from wordlab.features.compare.pair import Pair
from wordlab.features.compare.summary import on_neighbours, sentences
from wordlab.formats.write_vectors import to_bytes
from wordlab.groups.chosen import usable
from wordlab.groups.groups import group
from wordlab.groups.methods import methods_paragraph
from wordlab.groups.neighbour_lists import neighbour_lists
from wordlab.groups.texts import same_text
from wordlab.maths.significance import Estimate, holm

QUICK = {"backend": "numba", "epochs": 10}
SEEDS = [1, 2, 3, 4, 5] * 2
IN_A = np.arange(10) < 5


@pytest.fixture(scope="module")
def narrow():
    return wordlab.train("news", window=2, seeds=14, **QUICK)


@pytest.fixture(scope="module")
def wide():
    return wordlab.train("news", window=10, seeds=5, **QUICK)


def test_another_window_is_different(narrow, wide):
    (pair,) = wordlab.compare(narrow[:5] + wide).pairs
    assert pair.verdict == "different"
    assert pair.near.chance < pair.overlap < pair.noise - 0.05
    bands = list(pair.by_frequency(pair.agreement.between))
    assert (bands[0], bands[-1]) == ("1–10", "1,001–1,829")


@pytest.fixture
def searched_once(monkeypatch):
    """Many comparisons of the same runs share their search for neighbours."""
    searcher = comparison.Searcher()
    monkeypatch.setattr(comparison, "Searcher", lambda: searcher)


def test_equal_settings_are_within_noise(narrow, searched_once):
    rng = np.random.default_rng(0)
    trials = [[narrow[i] for i in rng.permutation(14)[:10]] for _ in range(20)]
    assert sum(wordlab.compare(runs).pairs[0].verdict == "within noise" for runs in trials) >= 19


def test_a_lone_group_topped_up_to_six_seeds_gets_a_verdict(narrow):
    assert (
        wordlab.compare(narrow[:5] + wordlab.train("news", window=2, seed=99, **QUICK)).pairs[0].verdict
        == "within noise"
    )


def test_one_seed_a_side_is_too_few_and_its_overlap_is_that_of_the_neighbour_lists(narrow, wide):
    a, b = narrow[0].vectors, wide[0].vectors
    (pair,) = wordlab.compare([narrow[0], wide[0]]).pairs
    assert (pair.verdict, pair.noise) == ("too few seeds", None)
    shared = [len({w for w, _ in a.neighbours(word)} & {w for w, _ in b.neighbours(word)}) for word in a.words]
    assert pair.overlap == pytest.approx(np.mean(shared) / 10, abs=1e-3)


def table(within, between, same_seed, run_noise, rng):
    """Overlaps in which each run has a quirk of its own, so that pairs are not independent."""
    quirk = rng.normal(0, run_noise, 10)
    overlaps = np.where(IN_A[:, None] == IN_A, within, between) + quirk[:, None] + quirk
    jitter = rng.normal(0, run_noise, (10, 10))
    return np.where(np.equal.outer(SEEDS, SEEDS), same_seed, overlaps + jitter + jitter.T)[:, :, None]


def test_the_statistic_is_not_fooled():
    rng = np.random.default_rng(0)
    assert agreement(table(0.6, 0.55, 1.0, 0.002, rng), IN_A, SEEDS).verdict == "different"  # despite the same seeds
    tiny = agreement(table(0.6, 0.595, 0.6, 0.0001, rng), IN_A, SEEDS)
    assert (tiny.effect.interval[0] > 0, tiny.verdict) == (True, "within noise")
    effects = [agreement(table(0.6, 0.5, 0.9, 0.03, rng), IN_A, SEEDS).effect for _ in range(300)]
    intervals = np.array([effect.interval for effect in effects])
    assert np.mean((intervals[:, 0] < 0.1) & (intervals[:, 1] > 0.1)) >= 0.95


def test_a_word_whose_meaning_is_swapped_changes_most():
    text = kingdom.text()
    swapped = text.replace("witch", "#").replace("cheese", "witch").replace("#", "cheese")
    a, b = (wordlab.train(each.splitlines(), seeds=3, sample=0, **QUICK) for each in (text, swapped))
    (pair,) = wordlab.compare(a + b).pairs
    assert {row["word"] for row in pair.changed(2)} == {"witch", "cheese"}
    witch = next(row for row in pair.changed(2) if row["word"] == "witch")
    assert "queen" in witch["a_only"]
    assert "bread" in witch["b_only"]
    assert not {"witch", "cheese"} & {row["word"] for row in pair.changed(most=False)}


def test_imported_vectors_are_compared_on_shared_words(narrow, wide):
    part = wordlab.Vectors(wide[0].vectors.words[:900], wide[0].vectors.matrix[:900, :30])
    (pair,) = wordlab.compare([*narrow[:3], wordlab.import_vectors(File("v", to_bytes(part, "glove")))]).pairs
    assert (pair.verdict, pair.to_dict()["shared_words"], pair.to_dict()["within_b"]) == ("different", 900, None)


def test_curves_share_a_chart_only_when_their_probes_match(narrow, wide):
    other = wordlab.train("news", window=2, dim=8, **QUICK)
    figure = loss_figure(group(narrow[:3] + wide + other))
    panels = figure.panels
    assert [len({row["run"] for row in panel["data"]["values"]}) for panel in panels] == [2, 1]
    assert "only within one chart" in figure.caption
    assert [panel["title"]["text"] for panel in panels] == [["window 2"], ["window 10"]]
    assert [panel["encoding"]["color"]["legend"]["orient"] for panel in panels] == ["bottom"] * 2  # off their titles
    last, losses = panels[1]["data"]["values"][-1], [run.final_loss for run in wide]
    assert (last["lowest"], last["loss"], last["highest"]) == pytest.approx((min(losses), np.mean(losses), max(losses)))
    assert panels[1]["title"]["subtitle"] == [f"Final loss {np.mean(losses):.3f}"]


def imported(vectors, rows, name="v"):
    part = wordlab.Vectors([vectors.words[row] for row in rows], vectors.matrix[rows])
    return wordlab.import_vectors(File(name, to_bytes(part, "npz")))


@pytest.fixture(scope="module")
def halves():
    """Two random halves of one text, under one name."""
    lines = np.random.default_rng(0).permutation(PRESETS["news"].text().splitlines())
    return [wordlab.train(File.of_text("pasted", "\n".join(lines[at::2])), seeds=3, **QUICK) for at in (0, 1)]


@pytest.fixture(scope="module")
def reread():
    """The text of `narrow`, read with other options."""
    return wordlab.train("news", window=2, min_count=10, stop_words=["the", "a"], seeds=3, **QUICK)


def test_seeds_do_not_judge_two_texts_but_do_judge_a_text_option(halves, narrow, reread):
    found = wordlab.compare(halves[0] + halves[1]).to_dict()["pairs"][0]
    assert (found["verdict"], found["effect_interval"]) == ("different texts", None)
    assert "the difference is real" not in found["sentence"]
    assert wordlab.compare([halves[0][0], halves[1][0]]).pairs[0].verdict == "different texts"
    assert wordlab.compare(narrow[:3] + reread).pairs[0].verdict == "different"


def test_what_counts_as_another_text(halves, narrow, reread):
    table = File("t.csv", b"left,right\n" + b"cats chase mice,dogs bury bones\n" * 5)
    left, right = wordlab.train(table, column=["left", "right"], epochs=1)
    (other_paste,) = wordlab.train(File.of_text("pasted", "cats chase mice"), keep_case=True, epochs=1)
    assert not same_text(left.corpus, right.corpus)
    assert not same_text(halves[0][0].corpus, other_paste.corpus)

    def stored_without_digest(a, b):
        return same_text(replace(a.corpus, text_digest=""), replace(b.corpus, text_digest=""))

    assert stored_without_digest(narrow[0], reread[0])
    assert not stored_without_digest(halves[0][0], halves[1][0])
    assert not stored_without_digest(left, right)


def test_a_pair_does_not_change_with_its_company(narrow, wide, reread):
    strangers = wordlab.train("kingdom", **QUICK) + wordlab.train("chinese", **QUICK)
    alone = wordlab.compare(narrow[:3] + wide[:3])
    company = wordlab.compare(narrow[:3] + wide[:3] + reread + strangers)
    figures = "overlap", "noise", "verdict", "effect_interval", "shared_words", "most_changed"
    assert [company.pairs[0].to_dict()[key] for key in figures] == [alone.pairs[0].to_dict()[key] for key in figures]
    assert set(alone.run_by_run) <= set(company.run_by_run)
    assert len(company.pairs) == 6
    assert len(company.not_compared) == 4
    assert all("chinese" in sentence and "share 0 words" in sentence for sentence in company.not_compared)
    assert not company.least_alike_first[0].different_texts


def test_holms_method():
    assert holm([0.04, 0.012, 0.016, 0.03]) == [False, True, True, False]
    assert holm([0.04]) == [True]


def test_a_marginal_pair_keeps_its_verdict_among_many_but_is_doubted(narrow, wide, reread, monkeypatch):
    def said(runs):
        found = wordlab.compare(runs)
        return found.to_dict()["pairs"][0]["holds_among_pairs"], findings.verdict(found, found.pairs[0])

    holds, verdict = said(narrow[:5] + wide + reread)
    assert holds
    assert "still holds after correcting for the 3 pairs" in verdict
    monkeypatch.setattr(Pair, "effect", Estimate(0.1, (0.01, 0.19), p_value=0.04))
    assert said(narrow[:5] + wide)[0]
    holds, verdict = said(narrow[:5] + wide + reread)
    assert holds is False
    assert "the difference is real" in verdict
    assert "could be luck" in verdict


@pytest.mark.parametrize(
    ("interval", "said"),
    [((0.004, 0.016), "too small to count"), ((-0.004, 0.016), "no more than noise"), ((-0.004, 0.03), "More runs")],
)
def test_a_small_gap_is_not_denied_when_its_interval_is_above_zero(narrow, monkeypatch, interval, said):
    monkeypatch.setattr(Pair, "effect", Estimate(0.01, interval, p_value=0.04))
    (pair,) = wordlab.compare(narrow[:5], against=narrow[5:10]).pairs
    assert said in pair.sentence


def test_runs_that_diverged_are_named_and_the_rest_not_compared_with_itself(tmp_path):
    runs = wordlab.train("kingdom", lr=[0.025, 50], seeds=3, **QUICK)
    assert [run.status for run in runs] == ["done", "diverged"] * 3
    note = "Left out: Numba, lr 50 (seeds 1, 2 and 3). It diverged."
    with pytest.raises(wordlab.WordlabError, match="nothing to compare it with") as refusal:
        wordlab.compare(runs)
    assert note in str(refusal.value)

    runs += wordlab.train("kingdom", lr=0.05, **QUICK)
    assert wordlab.compare(runs).to_dict()["left_out"][0]["runs"] == [run.id for run in runs[1:6:2]]
    assert (
        note in CliRunner().invoke(command, [*(run.id for run in runs), "--html", str(tmp_path / "report.html")]).stdout
    )
    assert note in (tmp_path / "report.html").read_text("utf-8")


def test_only_runs_that_started_alike_are_flattered(narrow, wide, reread):
    others = [wide[0], wide[1], reread[0], wordlab.baseline("news", "ppmi"), *wordlab.train("news", dim=9, **QUICK)]
    comparisons = [wordlab.compare([narrow[0], other]) for other in others]
    flattered = [True, False, False, False, False]
    assert ["same weights" in each.pairs[0].sentence for each in comparisons] == flattered
    assert ["same weights" in findings.agreement_matrix(each).caption for each in comparisons] == flattered


def test_exact_methods_have_no_seed_noise(narrow):
    near, far = (wordlab.baseline("news", "ppmi", window=window) for window in (1, 10))
    again = wordlab.baseline("news", "ppmi", window=1, seed=2)
    (pair,) = wordlab.compare([near, again, far]).pairs
    assert (pair.verdict, pair.noise) == ("different", None)
    (pair,) = wordlab.compare([near, again]).pairs
    assert (pair.verdict, pair.overlap, pair.changed()) == ("within noise", 1, [])
    assert wordlab.compare([near, *narrow[:3]]).pairs[0].verdict == "different"


def test_most_changed_holds_no_word_that_only_seeds_moved(narrow, wide, searched_once):
    rng = np.random.default_rng(0)
    trials = [[narrow[i] for i in rng.permutation(14)[:6]] for _ in range(10)]
    assert sum(len(wordlab.compare(runs).pairs[0].changed()) for runs in trials) <= 2
    assert len(wordlab.compare(narrow[:3] + wide[:3]).pairs[0].changed()) == 10


def test_ties_among_changed_words_go_to_the_word_that_moved_furthest():
    rng = np.random.default_rng(0)
    angles = np.linspace(0, 2 * np.pi, 300, endpoint=False)
    words = [f"w{number}" for number in rng.permutation(300)]
    moved = angles.copy()
    moved[[0, 200]] += [0.5, 3]  # both lose every neighbour
    runs = [
        imported(wordlab.Vectors(words, np.column_stack([np.cos(each), np.sin(each)]).astype("f")), np.arange(300))
        for each in (angles, moved)
    ]
    changed = wordlab.compare(runs).pairs[0].changed(300)
    assert [(row["word"], row["overlap"]) for row in changed[:2]] == [(words[200], 0), (words[0], 0)]
    assert all(row["a_only"] for row in changed)


def test_an_alphabetical_import_is_not_taken_to_be_in_order_of_frequency(narrow, wide):
    vectors = wide[0].vectors
    in_order, alphabetical = imported(vectors, np.arange(1500)), imported(vectors, np.argsort(vectors.words[:1500]))
    assert (in_order.vectors.alphabetical, alphabetical.vectors.alphabetical) == (False, True)
    expected, found = (wordlab.compare([*narrow[:3], each]).pairs[0] for each in (in_order, alphabetical))
    assert (
        findings.overlap_by_frequency(found).panels[0]["data"]
        == findings.overlap_by_frequency(expected).panels[0]["data"]
    )
    assert len({word[0] for word in Atlas([alphabetical]).default_words}) > 15

    other = imported(narrow[0].vectors, np.argsort(vectors.words))
    assert findings.overlap_by_frequency(wordlab.compare([alphabetical, other]).pairs[0]) is None
    (chart,) = findings.overlap_by_frequency(wordlab.compare([in_order, other]).pairs[0]).panels
    assert chart["encoding"]["x"]["title"] == "Place in the imported file"


def test_a_seed_that_stopped_is_named_under_the_curves_and_on_its_card(wide):
    groups = group([*wide[:2], replace(wide[2], status="diverged")])
    assert "leaves out seed 3" in loss_figure(groups).caption
    assert "2 of 3 runs" in card(groups[0])


def test_seeds_that_barely_agree_are_not_called_alike_to_anything(narrow):
    untrained = wordlab.train("news", backend="numba", window=2, epochs=1, lr=1e-8, seeds=3)
    (pair,) = wordlab.compare([*untrained, wordlab.baseline("news", "ppmi")]).pairs
    assert pair.verdict == "too little learned"
    assert "barely agree" in pair.sentence


@pytest.fixture(scope="module")
def lda():
    """Its seeds share about a tenth of their neighbours."""
    return [wordlab.baseline("news", "lda", seed=seed) for seed in (1, 2, 3)]


@pytest.mark.parametrize("method", ["lsa", "ppmi"])
def test_a_noisy_side_does_not_hide_its_difference_from_an_exact_one(lda, method):
    (pair,) = wordlab.compare([*lda, wordlab.baseline("news", method)]).to_dict()["pairs"]
    assert (pair["verdict"], pair["noise"], pair["within_b"]) == ("different", 1, 1)
    assert np.mean(pair["effect_interval"]) == pytest.approx(1 - pair["overlap"])
    assert f"of “{pair['b']}” share 100%. Two runs of “{pair['a']}” share {pair['within_a']:.0%}." in pair["sentence"]


def test_a_noisy_side_is_not_called_alike_to_an_import(lda):
    lsa = wordlab.baseline("news", "lsa").vectors
    assert wordlab.compare([*lda, imported(lsa, np.arange(len(lsa)))]).pairs[0].verdict == "too little learned"


def test_an_import_of_another_seed_is_within_noise(narrow):
    again = imported(narrow[5].vectors, np.arange(len(narrow[5].vectors)))
    assert wordlab.compare([*narrow[:5], again]).pairs[0].verdict == "within noise"


@pytest.mark.parametrize("steady", [IN_A, ~IN_A])
def test_the_much_steadier_side_is_the_yardstick(steady):
    overlaps = np.select([np.outer(steady, steady), np.outer(~steady, ~steady)], [0.95, 0.75], 0.84)[:, :, None]
    found = agreement(overlaps, IN_A, SEEDS)
    assert (found.verdict, found.effect.value) == ("different", pytest.approx(0.95 - 0.84))


def test_the_order_in_which_runs_are_chosen_changes_no_neighbour_list(narrow, wide):
    forwards, backwards = (wordlab.compare(narrow[:4][::step] + wide[::step]).pairs[0] for step in (1, -1))
    for key in "word", "shared", "a_only", "b_only":
        assert [row[key] for row in forwards.changed()] == [row[key] for row in backwards.changed()]


def test_a_lone_group_is_halved_alike_in_any_order(narrow):
    (pair,) = wordlab.compare([narrow[i] for i in (4, 0, 3, 1, 5, 2)]).pairs
    assert (pair.a.runs, pair.b.runs) == (narrow[:3], narrow[3:6])


def test_a_small_gap_counts_where_seeds_agree_on_little_more():
    overlaps = np.where(IN_A[:, None] == IN_A, 0.02, 0.009)[:, :, None] * np.ones(50)
    assert agreement(overlaps, IN_A, SEEDS).verdict == "different"
    assert agreement(overlaps + 0.5, IN_A, SEEDS).verdict == "within noise"


def test_a_count_method_stored_before_it_converged_has_seeds_and_a_group_of_its_own():
    old, new = (wordlab.baseline("kingdom", "ppmi", dim=4) for _ in range(2))
    manifest = old.manifest()
    del manifest["unconverged"]
    (old.folder / "run.json").write_text(json.dumps(manifest), "utf-8")
    (pair,) = wordlab.compare([wordlab.get(old), new]).pairs
    assert (pair.a.label, pair.b.label, pair.verdict) == ("PPMI (unconverged)", "PPMI", "too few seeds")


def test_a_setting_varied_on_one_text_is_named_for_the_other_too():
    runs = wordlab.train("pets", window=[1, 2], epochs=1) + wordlab.train("kingdom", window=2, epochs=1)
    assert all("window" in each.label for each in group(runs))


@pytest.fixture(scope="module")
def resampled():
    return wordlab.train("kingdom", dim=[16, 32], resamples=3, **QUICK)


def test_the_noise_of_resamples_is_not_put_down_to_the_seed(resampled):
    sentence = wordlab.compare(resampled).pairs[0].sentence
    assert "Two resamples with the same settings share" in sentence
    assert "seed" not in sentence


def test_resamples_that_are_too_few_are_asked_for_as_resamples(resampled):
    found = wordlab.compare(resampled[:2])
    verdict = findings.verdict(found, found.pairs[0]).striptags()
    assert verdict.startswith("Too few resamples")
    assert verdict.endswith("Train 3 resamples of each to see whether a difference is real.")


def test_cards_and_neighbours_count_resamples_as_resamples(resampled):
    groups = group(resampled)
    shown = card(groups[0]) + neighbour_columns(neighbour_lists(groups, "queen"))[0]
    assert "Mean of 3 resamples" in shown
    assert "of 3 resamples · " in shown
    assert "seed" not in shown


def found_in(runs):
    return " ".join(sentences(usable(group(runs)), comparison.compare_chosen))


def test_a_gap_between_runs_that_are_both_near_chance_is_not_called_real(narrow, wide, monkeypatch):
    def overlaps(near, runs):
        in_a = np.arange(len(runs)) < 3
        return np.where(in_a[:, None] == in_a, 0.08, 0.05)[:, :, None] * np.ones(len(near.examined))

    monkeypatch.setattr(Neighbourhoods, "overlaps", overlaps)
    found = wordlab.compare(narrow[:3] + wide[:3])
    verdict = findings.verdict(found, found.pairs[0]).striptags()
    assert verdict.startswith("Too little learned") and "it means little" in verdict and "is real" not in verdict
    assert found_in(narrow[:3] + wide[:3]).startswith("These runs learned too little to be compared.")


def test_the_summary_of_one_run_says_what_it_learned(narrow):
    assert found_in(narrow[:1]).startswith("Numba learned vectors for 1,829 words of news.")


def test_the_summary_of_seeds_says_how_far_they_agree(narrow):
    assert f"runs share about {wordlab.compare(narrow[:2]).pairs[0].overlap:.0%}" in found_in(narrow[:2])


def test_the_summary_finds_a_difference_only_with_enough_seeds(narrow, wide):
    assert found_in(narrow[:3] + wide[:3]).startswith("These runs differ by more than noise.")
    assert found_in(narrow[:2] + wide[:2]).startswith("It is not yet known whether")


def test_the_summary_counts_only_the_pairs_that_seeds_found_different(narrow, wide, reread):
    said = found_in(narrow[:3] + wide[:3] + reread[:1])
    assert said.startswith("1 of 3 pairs differs by more than noise.")
    (advice,) = re.findall("Train 3 seeds of (.+) to see", said)
    assert advice.strip("“”") == group(narrow[:3] + wide[:3] + reread[:1])[-1].label  # the others have theirs


def test_seeds_are_asked_only_of_a_side_that_has_them(narrow):
    again = imported(narrow[5].vectors, np.arange(len(narrow[5].vectors)))
    (pair,) = wordlab.compare([narrow[0], again]).pairs
    assert f"Train 3 seeds of {pair.a.label} to see" in pair.sentence


def test_the_summary_does_not_call_noise_a_difference(narrow):
    again = imported(narrow[5].vectors, np.arange(len(narrow[5].vectors)))
    assert found_in([*narrow[:5], again]).startswith("No difference between these runs stands out from noise.")


def test_the_summary_gives_no_verdict_on_two_texts(halves, narrow):
    assert found_in(halves[0] + halves[1]).startswith("These runs learned from different texts.")
    assert "use the Shifts page" in found_in([halves[0][0], halves[1][0], narrow[0]])


def test_the_summary_waits_for_the_last_run(narrow, wide):
    assert found_in([*narrow[:3], replace(wide[0], status="running")]).startswith("Training has not finished yet.")
    assert found_in([replace(wide[0], status="failed")]).startswith("No run has finished")


def test_a_word_is_said_to_be_near_in_every_run_only_if_every_seed_lists_it(narrow, wide):
    runs = narrow[:3] + wide[:3]
    query, *named = re.findall("“(.+?)”", on_neighbours(neighbour_lists(group(runs), "israeli")))
    assert named
    for run in runs:
        assert set(named) <= {word for word, _ in wordlab.neighbours(run, query)}


def test_labels_and_methods_follow_a_switch_of_language(narrow, wide):
    def said_in(language):
        before = LANGUAGE.set(language)
        groups = group([narrow[0], wide[0]])
        said = [each.label for each in groups], methods_paragraph(groups)
        LANGUAGE.reset(before)
        return said

    english, (labels, methods), english_again = map(said_in, ["en", "zh", "en"])
    assert english == english_again and english[0] == ["Numba, window 2", "Numba, window 10"]
    assert labels == ["Numba，窗口 2", "Numba，窗口 10"]
    assert "训练目标为负采样" in methods and "窗口 = 10" in methods
