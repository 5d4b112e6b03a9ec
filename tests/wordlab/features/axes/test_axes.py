"""Positions on axes and their intervals, through Python and the command line."""

import re
from xml.etree import ElementTree

import numpy as np
import pytest
from scipy import stats

import wordlab
from tests.wordlab.features.axes.trials import A, B, X
from wordlab.draw.figures import LIGHT
from wordlab.features.axes.figures import axis_figure, saved_axis_figure
from wordlab.features.axes.placement import measured, place
from wordlab.features.axes.poles import Axis
from wordlab.features.axes.sample import Sample
from wordlab.groups.groups import group

SEX = Axis(("man", "boy"), ("woman", "girl"))


@pytest.fixture(scope="module")
def seeds():
    return wordlab.train("kingdom", backend="numba", seeds=3, dim=31)


def by_gensim(run, word, start, end):
    keyed = run.vectors.to_gensim()
    direction = keyed.get_mean_vector([*end, *start], [1] * len(end) + [-1] * len(start), post_normalize=True)
    return float(keyed.get_vector(word, norm=True) @ direction)


def test_a_position_is_the_cosine_with_the_difference_of_the_poles(seeds, command):
    rows, _ = command("axis", seeds[0].id, "Queen,king", "--from=man, boy", "--to=woman", "--to=girl", "--json")
    assert {row["word"]: row["position"] for row in rows} == pytest.approx(
        {word: by_gensim(seeds[0], word, SEX.from_, SEX.to) for word in ("queen", "king")}, abs=1e-5
    )


def test_a_group_of_runs_gives_their_mean(seeds):
    (found,) = wordlab.axis(seeds, "queen", SEX.from_, SEX.to)
    assert found.position == pytest.approx(np.mean([by_gensim(run, "queen", SEX.from_, SEX.to) for run in seeds]), 1e-5)


def test_without_resamples_the_interval_is_the_range_of_the_stored_seeds(seeds, command):
    ((row,), _) = command("axis", seeds[1].id, "queen", "--from=man,boy", "--to=woman,girl", "--json")
    each_seed = [by_gensim(run, "queen", SEX.from_, SEX.to) for run in seeds]
    assert (row["interval"], row["interval_from"]) == (pytest.approx([min(each_seed), max(each_seed)], 1e-5), "seeds")


def test_resamples_give_a_t_interval_round_the_runs_own_position(biased, resamples):
    (found,) = wordlab.axis(biased, X[0], B, A)
    spread = np.std([by_gensim(run, X[0], B, A) for run in resamples], ddof=1)
    assert found.interval == pytest.approx(stats.t.interval(0.95, 3, by_gensim(biased, X[0], B, A), spread), abs=1e-5)


def test_one_resample_stands_for_all_of_its_kind(resamples):
    assert wordlab.axis(resamples[2], X[0], B, A)[0].position == pytest.approx(
        np.mean([by_gensim(run, X[0], B, A) for run in resamples]), abs=1e-5
    )


def test_the_caption_and_the_methods_say_what_the_whiskers_rest_on(seeds, biased):
    on_seeds, on_resamples = wordlab.axis(seeds, "queen", "man", "woman"), wordlab.axis(biased, X, B, A)
    assert "the range of 3 seeds" in axis_figure(on_seeds.placement).caption
    assert "from 4 resamples" in axis_figure(on_resamples.placement).caption
    assert "Antoniak and Mimno 2018" in on_resamples.methods
    assert "Antoniak" not in on_seeds.methods


def test_runs_with_other_settings_are_not_averaged(seeds, biased):
    with pytest.raises(wordlab.WordlabError, match="differ only by their seeds"):
        wordlab.axis([seeds[0], biased], "queen", "man", "woman")


def test_the_command_names_a_missing_word_and_goes_on(seeds, command):
    rows, errors = command("axis", seeds[0].id, "queeen", "king", "--from=man", "--to=woman", "--json")
    assert [row["word"] for row in rows] == ["king"]
    assert "“queeen”" in errors


def test_python_warns_of_a_missing_word_and_goes_on(seeds):
    with pytest.warns(UserWarning, match="dragon"):
        found = wordlab.axis(seeds[0], ["dragon", "king"], "man", "woman")
    assert ([each.word for each in found], found.missing) == (["king"], ["dragon"])


def test_a_second_axis_and_sums_work_in_python(seeds):
    found = wordlab.axis(seeds[0], "king - man + woman, rome", "boy", "girl", second=("country", ["capital"]))
    assert [each.word for each in found] == ["king − man + woman", "rome"]
    assert found[0].position > 0
    assert found[1].second == pytest.approx(by_gensim(seeds[0], "rome", ["country"], ["capital"]), abs=1e-5)


def test_the_command_prints_a_table_for_each_axis(seeds, command):
    poles = "--from=boy", "--to=girl", "--second-from=country", "--second-to=capital"
    printed, _ = command("axis", seeds[0].id, "rome", *poles)
    second = by_gensim(seeds[0], "rome", ["country"], ["capital"])
    assert re.search(rf"country → capital .*Range over the seeds.*\nrome +{re.escape(f'{second:+.3f}')}", printed)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("queeen", "man", "woman"), "Close matches: queen"),
        (("queen", "mann", "woman"), "Close matches: man"),
        (("queen", "man", "Man"), "its poles are the same"),
        (("queen", [], "woman"), "one word at each of its two poles"),
        (("", "man", "woman"), "no words to place"),
        (("king - king", "man", "woman"), "all zeros"),
        ((["king queen"], "man", "woman"), "put commas between them"),
    ],
)
def test_an_axis_that_cannot_be_drawn_says_why(seeds, arguments, cause):
    with pytest.raises(wordlab.WordlabError, match=cause):
        wordlab.axis(seeds[0], *arguments)


def test_each_pole_is_named_on_its_own_side_of_zero(seeds):
    """These words all lie towards woman, so 0 is far from the chart's middle."""
    svg = ElementTree.fromstring(axis_figure(measured(Sample.of(seeds, []), ["queen", "witch"], [SEX])).svg(LIGHT))
    starts = {
        text.text: float(re.match(r"translate\(([-\d.]+)", text.get("transform"))[1])
        for text in svg.iter("{http://www.w3.org/2000/svg}text")
    }
    zero = next(x for text, x in starts.items() if re.fullmatch(r"0\.0+", text))
    (negative,), (positive,) = ([x for text, x in starts.items() if arrow in text] for arrow in "←→")
    assert negative < zero < positive


def test_a_dot_under_another_runs_shows_as_a_ring_on_a_saved_plane(seeds):
    axes, (twin,) = [SEX, Axis(("paris",), ("rome",))], group(seeds)
    first, second = (Sample(each, []) for each in (twin, type(twin)("Twin", 1, seeds)))
    figure = saved_axis_figure(place(first, ["queen", "king"], axes), [measured(second, ["queen", "king"], axes)])
    under, over = (row["area"] for row in figure.panels[0]["data"]["values"] if row["word"] == "queen")
    assert under > over
    heading = "Words of kingdom, from man, boy to woman, girl and from paris to rome"
    assert heading in ElementTree.fromstring(figure.svg()).itertext()


def test_the_csv_has_each_seeds_position(seeds):
    rows = axis_figure(place(Sample.of(seeds, []), ["queen"], [SEX])).rows()
    each_seed = [by_gensim(run, "queen", SEX.from_, SEX.to) for run in seeds]
    assert [row["position"] for row in rows] == pytest.approx(each_seed, abs=1e-5)


@pytest.mark.parametrize("words", [None, "king, queen"])
def test_a_missing_word_of_a_pole_is_named_and_the_others_make_the_axis(seeds, words):
    with pytest.warns(UserWarning, match="laddie"):
        found = wordlab.axis(seeds[0], words, "man, laddie", "woman")
    assert list(found) == list(wordlab.axis(seeds[0], words, "man", "woman"))
    assert "from “man” to “woman”" in found.methods and "no vector: laddie." in found.methods
