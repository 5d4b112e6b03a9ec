"""Shifts from end to end: planted words are found, and nothing is found where nothing differs."""

import csv
import random
from dataclasses import replace

import numpy as np
import pytest

import wordlab
from corpora.builtin import chinese_gazette, gazette
from corpora.progress import unwatched
from wordlab.features.shifts import figures, findings
from wordlab.features.shifts.answer import Shifts
from wordlab.features.shifts.entry import kept_result, open_shifts, start_shifts
from wordlab.features.shifts.evidence import Evidence
from wordlab.features.shifts.search import search
from wordlab.features.shifts.sides import Sides, Split

QUICK = {"backend": "numba", "dim": 16, "epochs": 3}


def stories(count, seed, weights=None):
    """Of the gazette's year 2000."""
    rng = random.Random(seed)
    subjects = rng.choices(list(gazette.SUBJECTS), weights, k=count)
    return [" ".join(gazette.sentence(subject, 2000, rng) for _ in range(3)) for subject in subjects]


@pytest.fixture(scope="module")
def example():
    return wordlab.shifts("gazette")


def test_the_example_leads_with_its_planted_words(example):
    assert example.verdict == "different"
    assert {each.word for each in example.words[:6]} == set(gazette.SHIFTS)
    assert [each for each in example.words if each.shifted] == example.words[:6]
    assert example.words[5].size > 3 * example.words[6].size
    assert [each.size for each in example.words] == sorted((each.size for each in example.words), reverse=True)


def test_the_chinese_example_marks_its_planted_words_and_no_others():
    found = wordlab.shifts("gazette-zh")
    assert {each.word for each in found.words if each.shifted} == set(chinese_gazette.SHIFTS)
    assert not found.widespread


def test_each_shifted_word_of_the_example_is_labelled(example):
    rows = figures.all_words(example).panels[0]["data"]["values"]
    assert {row["label"] for row in rows if "label" in row} == set(gazette.SHIFTS)


def test_in_a_crowd_only_the_leaders_labels_may_stand_far_from_their_dots():
    sizes = [1.07, 1.05, 0.95, 0.94, 0.89, 0.85, 0.85, 0.85, 0.8, 0.79, 0.1]
    uses = [269, 527, 125, 185, 89, 120, 399, 220, 378, 66, 130_000]
    rows = [{"word": "precious", "uses": count, "size": size} for count, size in zip(uses, sizes, strict=True)]
    figures.place_labels(rows, 1.18, 10)
    assert all("label" in row for row in rows[:3])
    assert max(abs(row.get(tie, 0)) for row in rows[3:] for tie in ("tieX", "tieY")) < 2 * figures.DOT


def test_the_sentence_and_the_list_have_the_same_leaders_when_the_largest_gap_is_luck(example):
    largest = example.words[0].word
    is_largest = example.found.ids == example.evidence.corpus.words.index(largest)
    found = replace(example, found=example.found._replace(p_values=np.where(is_largest, 1, example.found.p_values)))
    assert not found.by_word[largest].shifted
    assert "are in “{}”, “{}” and “{}”.".format(*(each.word for each in found.leading(3))) in found.sentence


def test_a_saved_course_names_its_text_and_its_upright_lines(example):
    picture = figures.course(example, example.word("mouse")).svg()
    assert "“mouse” in gazette" in picture and "Vertical lines are 95% intervals" in picture


def test_the_saved_figure_of_all_words_names_its_text(example):
    assert "In gazette" in figures.all_words(example).svg()


def test_a_jobs_result_opens_again_from_its_run_and_key(example):
    result = start_shifts(["gazette"], Split("year", ["", "1990.."])).result()
    found = open_shifts(kept_result(wordlab.get(result.run), result.key))
    assert found.sides == ("year 1880 to 1989", "year 1990 to 2019")
    assert found.words == wordlab.shifts("gazette", by="year", sides=["..1989"]).words


@pytest.mark.parametrize("key", ["", "0123456789ab", "a/../run", "a" * 1000, "a\0"])
def test_a_wrong_key_opens_nothing(example, key):
    assert kept_result(example.run, key) is None


def test_one_text_twice_is_named_and_its_counts_leave_out_copies():
    words = [f"w{number}" for number in range(50)]
    rng = random.Random(0)
    lines = [rng.choices(words, k=30) for _ in range(200)]
    found = wordlab.shifts(lines, lines + lines[:50], **QUICK)
    assert found.by_word["w7"].counts == (sum(line.count("w7") for line in lines),) * 2
    assert (found.verdict, found.leading(20)) == ("within noise", [])
    assert "same text twice" in found.notes[-1]


def test_context_words_are_shown_as_shares_of_each_sides_uses(example):
    detail = example.word("mouse")
    first, second = detail.usages
    before, after = second.drivers[0].counts
    assert f"{after / second.uses:.0%} : {before / first.uses:.0%}" in str(findings.usages(example, detail))


def test_a_change_in_frequency_is_shown_apart(example):
    assert gazette.FADING in [each.word for each in example.commoner_in(0)]
    assert gazette.SPREADING in [each.word for each in example.commoner_in(1)]
    assert not example.by_word[gazette.FADING].shifted and not example.by_word[gazette.SPREADING].shifted


def test_a_word_in_depth_shows_each_sides_subject(example):
    detail = example.word("Mouse")
    for usage, name in zip(detail.usages, ["animals", "machines"], strict=True):
        subject = gazette.SUBJECTS[name]
        assert {each.word for each in usage.neighbours} <= {*subject.nouns.split(), *gazette.SHIFTS}
        assert usage.drivers[0].word in " ".join(subject).replace(",", " ").split()
        assert usage.passage.word == "mouse" and "".join(usage.passage[:3]) in gazette.text()
        assert usage.passage.after.split()[0] in subject.doings


def test_a_passage_from_a_table_says_where_to_find_it(example):
    rows = gazette.text().splitlines()[1:]
    for usage in example.word("mouse").usages:
        year, entry = usage.origin.removesuffix(" of the table").split(" · entry ")
        row = rows[int(entry.replace(",", "")) - 1]
        assert row.startswith(year) and "".join(usage.passage[:3]) in row


def test_a_course_turns_when_the_word_did(example):
    for word in "bug", "stream":
        halfway, course = gazette.SHIFTS[word][2], [each for each in example.word(word).course if each.interval]
        before = [each.position for each in course if int(each.period[:4]) < halfway - 20]
        after = [each.position for each in course if int(each.period[:4]) > halfway + 15]
        assert max(before) < min(after)


def test_a_steady_word_does_not_seem_to_jump_where_the_sides_meet(example):
    steps = []
    for word in gazette.SUBJECTS["weather"].nouns.split() + gazette.SUBJECTS["post"].nouns.split():
        course = [each.position or 0 for each in example.word(word).course]
        steps.append(np.mean(course[7:]) - np.mean(course[:7]))
    assert abs(np.mean(steps)) < 2 * np.std(steps) / np.sqrt(len(steps)) + 0.01


def test_random_splits_of_real_news_are_rarely_different():
    (run,) = wordlab.train("news", **QUICK)
    corpus, verdicts = run.open_corpus(), []
    for seed in range(12):
        order = np.random.default_rng(seed).permutation(len(corpus.original))
        evidence = Evidence.of(corpus, Sides(("a", "b"), (order < len(order) / 2).astype(int)))
        verdicts.append(Shifts(evidence, run, search(evidence, run, unwatched)).verdict)
    assert verdicts.count("within noise") >= 11


def test_words_swapped_in_real_news_are_found(builtin):
    original = builtin("news").original
    articles = [original.tokenise(original.passage(number)) for number in range(len(original))]
    partner = {"police": "year", "year": "police", "australia": "after", "after": "australia"}
    found = wordlab.shifts(
        articles[::2], [[partner.get(word, word) for word in each] for each in articles[1::2]], **QUICK
    )
    assert {each.word for each in found.words[:4] if each.shifted} == set(partner)
    assert found.sides == ("sentences (first)", "sentences (second)")


def test_where_most_words_differ_the_sentence_says_so():
    backwards = [[*reversed(story.lower().replace(".", "").split())] for story in stories(600, 8)]
    found = wordlab.shifts(stories(600, 7), backwards, **QUICK)
    assert "Most words differ" in found.sentence
    assert all(each.size >= 2 * found.typical for each in found.words if each.stands_out)


def test_another_mix_of_subjects_is_no_shift():
    found = wordlab.shifts(stories(900, 1), stories(900, 2, [6, 1, 1, 1, 1, 1, 1]), **QUICK)
    assert {each.word for each in found.words if each.shifted} <= {"the", "this", "one"}  # these do keep other company
    assert {"rabbit", "furry"} <= {each.word for each in found.commoner_in(1)}


def test_copies_are_not_evidence():
    spam = "The urgent rabbit plays against a fever."
    second = stories(600, 4)
    for place in range(0, 600, 6):
        second.insert(place, spam)
    found = wordlab.shifts(stories(600, 3) * 3, second, **QUICK)
    assert found.verdict == "within noise"
    assert "Repeated passages were counted once" in found.notes[0]
    assert found.evidence.tokens[0] == pytest.approx(found.evidence.tokens[1], rel=0.02)


def test_a_form_filled_in_many_ways_is_not_evidence():
    nouns = [noun for subject in gazette.SUBJECTS.values() for noun in subject.nouns.split()]
    second = stories(600, 4)
    for place, noun in zip(range(0, 600, 8), nouns, strict=False):
        second.insert(place, f"The urgent rabbit plays against a {noun}.")
    found = wordlab.shifts(stories(600, 3), second, **QUICK)
    assert not any(each.shifted for each in found.words)


def test_too_little_text_is_refused_before_training_and_copies_do_not_make_it_more(store):
    found = wordlab.shifts(stories(600, 5), stories(20, 6) * 30)
    assert (found.verdict, found.words, wordlab.runs()) == ("too little text", [], [])
    assert "3,000 tokens" in found.sentence and "sentences (second) has 4" in found.sentence


def test_another_split_needs_no_more_training_and_a_damaged_result_is_made_again(example):
    runs = len(wordlab.runs())
    for file in example.run.folder.glob("shifts-*.npz"):
        file.write_bytes(file.read_bytes()[:500])
    assert wordlab.shifts("gazette").words == example.words
    late = wordlab.shifts("gazette", by="year", sides=["1995..2007", range(2008, 2020)])
    assert (late.verdict, late.run, len(wordlab.runs())) == ("within noise", example.run, runs)


def test_a_word_that_was_not_tested_says_why(example):
    early = wordlab.shifts("gazette", by="year", sides="..1895")
    with pytest.raises(wordlab.WordlabError, match="“message” was not tested"):
        early.word("message")


@pytest.mark.parametrize(
    ("sources", "keywords", "message"),
    [
        (["news"], {}, "second text, or split news by halves"),
        (["pets", "news"], {"by": "halves"}, "they are the two sides"),
        (["gazette"], {"dim": [8, 16]}, "one value for each"),
        (["gazette"], {"windw": 2}, "Try: window"),
    ],
)
def test_a_slip_is_named(sources, keywords, message):
    with pytest.raises(wordlab.WordlabError, match=message):
        wordlab.shifts(*sources, **keywords)


def test_the_command_prints_and_saves_the_same_answer(example, cli, tmp_path):
    files = {name: tmp_path / f"out.{suffix}" for name, suffix in [("csv", "csv"), ("figure", "svg"), ("html", "html")]}
    printed = cli(
        "shifts", "gazette", "--by", "year", "--word", "cloud", "--json", *(f"--{k}={v}" for k, v in files.items())
    )
    assert printed["verdict"] == "different"
    assert [(each["word"], tuple(each["counts"]), each["size"], each["shifted"]) for each in printed["words"]] == [
        each[:4] for each in example.words
    ]
    assert len(printed["word"]["course"]) == 14
    table = list(csv.DictReader(files["csv"].read_text("utf-8-sig").splitlines()))
    assert [row["word"] for row in table] == [each.word for each in example.words]
    assert all(part in files["figure"].read_text("utf-8") for part in ("1880–1889", "“cloud”", *example.sides))
    assert all(part in files["html"].read_text("utf-8") for part in (example.sentence, "“cloud”", "Benjamini", "<svg"))
    assert "Typical passage" in cli("shifts", "gazette", "--word", "cloud").stdout


def test_a_cancelled_job_stops_its_training(store, eventually):
    task = start_shifts(["gazette"], Split(), epochs=100_000)
    eventually(lambda: any(run.status == "running" for run in wordlab.runs()))
    task.cancel()
    eventually(lambda: wordlab.runs()[0].status in ("cancelled", "interrupted"))
    with pytest.raises(wordlab.WordlabError, match="cancelled"):
        task.result()
