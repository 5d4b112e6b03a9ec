"""A word's senses, and search by meaning."""

import json

import numpy as np
import pytest
from click.testing import CliRunner
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import adjusted_rand_score
from sklearn.preprocessing import normalize

import wordlab
from tests.wordlab.features.passages.planted import MONEY, RIVER, passages
from tests.wordlab.training.test_transformer import last_layer
from wordlab import WordlabError
from wordlab.cli import passages_commands
from wordlab.features.passages import figures, search
from wordlab.features.passages.reader import Question
from wordlab.features.passages.senses import grouped, merged, read_by
from wordlab.maths.clusters import centred_units

TEXTS = passages()


@pytest.fixture(scope="module")
def run():
    return wordlab.train(TEXTS, dim=16, epochs=10, sample=0, min_count=2, backend="numpy")[0]


@pytest.fixture(scope="module")
def transformer(tiny_model):
    return wordlab.baseline(TEXTS, "transformer", model=tiny_model)


def test_a_word_of_two_subjects_has_two_senses(run):
    found = wordlab.senses(run, "Bank")
    subjects = [TEXTS.index(use.text) % 2 for use in found.uses]
    assert adjusted_rand_score(subjects, [use.group for use in found.uses]) == 1
    assert [group.share for group in found.groups] == [0.5, 0.5]


def test_a_sense_is_named_by_words_of_its_subject(run):
    found = wordlab.senses(run, "bank")
    for use in found.uses[:2]:
        assert set(found.groups[use.group].name.split(", ")) < set([MONEY, RIVER][TEXTS.index(use.text) % 2])


@pytest.mark.parametrize("word", ["loan", "fish"])
def test_a_word_of_one_subject_has_one_kind_of_use(run, word):
    found = wordlab.senses(run, word)
    assert (len(found.groups), "one kind of use" in found.sentence) == (1, True)


@pytest.mark.parametrize(("uses", "dim"), [(12, 50), (40, 5), (200, 2), (200, 50)])
def test_noise_seldom_has_groups(uses, dim):
    rng = np.random.default_rng(1)
    assert sum(grouped(centred_units(rng.normal(size=(uses, dim)))).any() for _ in range(8)) <= 1


@pytest.mark.parametrize("count", [2, 3, 4, 5])
def test_the_number_of_groups_is_found(count):
    rng, truth = np.random.default_rng(count), np.arange(150) % count
    points = rng.normal(size=(count, 30))[truth] + rng.normal(0, 0.7, (150, 30))
    assert adjusted_rand_score(truth, grouped(centred_units(points))) == 1


def test_uses_that_are_all_alike_are_one_group():
    assert not grouped(centred_units(np.ones((30, 8)))).any()


def test_a_sample_of_the_uses_spans_the_text_and_says_its_size(run):
    found = wordlab.senses(run, "bank", most=20)
    assert (found.uses[0].text, found.uses[-1].text) == (TEXTS[0], TEXTS[79])
    assert "20 of the 80" in found.note


def test_a_rare_word_is_shown_but_not_judged():
    found = wordlab.senses(wordlab.train(["a rare word", "a word"] * 2, min_count=1, epochs=1)[0], "rare")
    assert (len(found.uses), "too few uses" in found.sentence) == (2, True)


def test_a_transformer_gives_a_use_the_vector_of_the_word_and_of_its_sentence(run, transformer, tiny_model):
    uses = wordlab.senses(transformer, "bank", most=12).uses
    words = [last_layer(tiny_model, use.text.split())[4] for use in uses]
    sentences = [last_layer(tiny_model, [use.text])[0] for use in uses]
    expected = centred_units(np.hstack([centred_units(np.array(each)) for each in (words, sentences)]))
    np.testing.assert_allclose(read_by(transformer, [use.quotation for use in uses], print)[1], expected, atol=1e-3)


def test_tfidf_scores_are_scikit_learns(run):
    counter = TfidfVectorizer(sublinear_tf=True)
    expected = (counter.fit_transform(TEXTS) @ counter.transform(["loan loan river"]).T).toarray().ravel()
    found = wordlab.search(run, "Loan, loan river", top=5, tfidf=True)
    assert [hit.score for hit in found] == pytest.approx(sorted(expected, reverse=True)[:5], abs=1e-6)
    assert [hit.score for hit in found] == pytest.approx([expected[TEXTS.index(hit.text)] for hit in found], abs=1e-6)


def test_tfidf_finds_a_word_too_rare_for_a_vector_and_only_its_passage(run):
    assert [hit.text for hit in wordlab.search(run, "zebra", tfidf=True)] == [TEXTS[-1]]


def test_vectors_find_the_subject_without_the_word(run):
    found = wordlab.search(run, "loan", top=200)
    assert {hit.text for hit in found} == set(TEXTS[:400:2])


@pytest.mark.parametrize("which", ["run", "transformer"])
def test_a_passage_is_nearest_to_itself(request, which):
    (hit,) = wordlab.search(run := request.getfixturevalue(which), TEXTS[7], top=1)
    assert (hit.text, run.open_corpus().original.passage(hit.passage)) == (TEXTS[7], TEXTS[7])
    assert hit.score == pytest.approx(1, abs=1e-4)


def test_a_transformers_scores_are_cosines_of_its_mean_vectors(transformer, tiny_model):
    vectors = normalize([last_layer(tiny_model, [text])[0] for text in ["the king", *TEXTS]])
    assert wordlab.search(transformer, "the king")[0].score == pytest.approx((vectors[1:] @ vectors[0]).max(), abs=1e-3)


def test_words_without_a_vector_are_named(run):
    assert wordlab.search(run, "zebra river").note.endswith("without them: zebra.")


def test_a_damaged_index_is_made_again(run):
    before = wordlab.search(run, "loan")
    search.index_file(run).write_bytes(search.index_file(run).read_bytes()[:100])
    search.read_index.cache_clear()
    assert wordlab.search(run, "loan") == before


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda run: wordlab.search(run, " "), "Type a word"),
        (lambda run: wordlab.search(run, "unicorn"), "none of the words"),
        (lambda run: wordlab.search(run, "?!", tfidf=True), "none of the words"),
        (lambda run: wordlab.search(run, "loan", top=0), "at least 1"),
        (lambda run: wordlab.senses(run, "unicorn"), "does not occur"),
        (lambda run: wordlab.senses(run, "bank", most=10**6), "from 12 to 1,000, not 1,000,000"),
    ],
)
def test_bad_input_is_named(run, ask, message):
    with pytest.raises(WordlabError, match=message):
        ask(run)


def test_the_commands_print_their_shapes(run):
    def printed(command, text):
        assert CliRunner().invoke(command, [run.id, text], catch_exceptions=False).stdout
        return json.loads(CliRunner().invoke(command, [run.id, text, "--json"]).stdout)

    found = printed(passages_commands.senses, "bank")
    assert found["groups"][0].keys() == {"name", "share"}
    assert found["uses"][0].keys() >= {"passage", "text", "x", "y", "group"}
    assert printed(passages_commands.search, "loan")[0].keys() == {"passage", "text", "score"}


def test_a_passage_stays_text_and_a_long_one_is_all_there():
    html = figures.hits_html(search.Hits([search.Hit(0, "<b>word " * 200, 1)], "", ["<b>.txt"]))
    assert ("<b>" in html, html.count("word")) == (False, 200)


def test_a_hit_names_its_file_if_there_are_several(tmp_path):
    (tmp_path / "money.txt").write_text("\n".join(TEXTS[::2]))
    (tmp_path / "river.txt").write_text("\n".join(TEXTS[1::2]))
    found = search.find_passages(print, wordlab.train(tmp_path, dim=4, epochs=1)[0], "duck", tfidf=True)
    assert found.files == ["river.txt"] * 10


def test_only_groups_that_are_more_alike_than_the_level_are_joined():
    vectors = normalize([[1, 0], [1, 0.3], [0, 1]])
    assert merged(np.arange(3), vectors, 0.9).tolist() == [0, 0, 1]
    assert merged(np.arange(3), vectors, 0.99).tolist() == [0, 1, 2]


def test_one_process_answers_after_an_error_and_after_a_cancel(run):
    with pytest.raises(WordlabError, match="none of the words"):
        Question(search.find_passages, run, "unicorn").result()
    process = Question.reader
    Question(search.find_passages, run, "fish").cancel()
    assert Question(search.find_passages, run, "loan").result().hits == wordlab.search(run, "loan")
    assert Question.reader is process


def test_a_process_that_has_ended_is_started_again(run):
    before = Question(search.find_passages, run, "loan").result()
    with Question.reader as process:
        process.kill()
    assert Question(search.find_passages, run, "loan").result() == before
