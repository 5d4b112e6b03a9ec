"""What Shifts shuffles: whole speakers, whatever the order of the rows, with reposts counted once."""

import random
from dataclasses import replace

import numpy as np
import pytest

import wordlab
from corpora.files import File
from corpora.options import TextOptions
from corpora.progress import unwatched
from corpora.sources import load
from wordlab.features.shifts.answer import Shifts
from wordlab.features.shifts.copies import in_near_copy
from wordlab.features.shifts.evidence import Evidence
from wordlab.features.shifts.figures import mark_of
from wordlab.features.shifts.findings import methods_of
from wordlab.features.shifts.search import search
from wordlab.features.shifts.sides import Sides, split
from wordlab.features.shifts.units import units_named

QUICK = {"backend": "numba", "dim": 8, "epochs": 3, "threads": 1}
NOUNS = [f"noun{letter}" for letter in "abcdefghijklmnopqrst"]
KINDS = [[f"kind{kind}{letter}" for letter in "abcdefghijkl"] for kind in "abcdef"]


def remarks(speakers=16, each=80, swapped=lambda speaker, number: False):
    """(speaker, number, text). A noun has words of its own kind around it, and of a kind that its speaker likes."""
    rng, rows = random.Random(0), []
    for speaker in range(speakers):
        habit = {noun: rng.choice(KINDS) for noun in NOUNS}
        for number in range(each):
            words = []
            for noun in rng.sample(NOUNS, 2):
                kind = KINDS[NOUNS.index(noun) % len(KINDS)]
                if noun == "nouna" and swapped(speaker, number):
                    kind = KINDS[3]
                words += [rng.choice(habit[noun]), rng.choice(kind), noun, rng.choice(kind), rng.choice(kind)]
            rows.append((speaker, number, " ".join(words)))
    return rows


def as_table(header, rows, name="table.csv"):
    return File(name, "\n".join([header, *(",".join(map(str, row)) for row in rows)]).encode())


def by_party(rows):
    return as_table("speaker,party,text", [(f"s{speaker}", "ab"[speaker % 2], text) for speaker, _, text in rows])


@pytest.fixture(scope="module")
def parties():
    """The second party uses one noun in another way."""
    return by_party(remarks(swapped=lambda speaker, _: speaker % 2))


@pytest.fixture(scope="module")
def found(parties):
    return wordlab.shifts(parties, by="party", **QUICK)


def test_a_shift_that_a_whole_party_shares_is_found_and_habits_are_not(found):
    assert found.verdict == "different"
    assert [each.word for each in found.words if each.shifted and each.word in NOUNS] == ["nouna"]


def test_the_verdict_explains_units_from_file_names_by_an_example(found):
    evidence = replace(found.evidence, units=replace(found.evidence.units, name="file names"))
    assert f"all files with “{evidence.units.values[0]}” in their names" in replace(found, evidence=evidence).scope()


def test_the_verdict_the_json_and_the_methods_name_the_unit(found):
    assert "all rows with the same “speaker” as one unit" in found.sentence and "8 against 8" in found.sentence
    assert [found.to_dict()[key] for key in ("unit", "units", "shuffled")] == ["speaker", [8, 8], "units"]
    assert "“speaker”" in methods_of(found)


def test_speakers_dealt_at_random_differ_only_if_their_passages_are_shuffled(found):
    corpus, verdicts = found.evidence.corpus, {"speaker": [], "none": []}
    for unit, trials in ("speaker", 20), ("none", 2):
        for seed in range(trials):
            sides = Sides(("a", "b"), (np.random.default_rng(seed).permutation(16) % 2)[found.evidence.units.unit])
            evidence = Evidence.of(corpus, sides, units_named(unit, corpus, sides))
            verdicts[unit].append(Shifts(evidence, found.run, search(evidence, found.run, unwatched)).verdict)
    assert verdicts["speaker"].count("different") <= 2
    assert verdicts["none"] == ["different"] * 2


def test_without_a_unit_the_verdict_is_about_these_texts(parties):
    found = wordlab.shifts(parties, by="party", unit="none", **QUICK)
    assert (found.unit, found.verdict) == (None, "different") and "these texts only" in found.sentence


def test_with_too_few_speakers_only_these_texts_differ(parties):
    found = wordlab.shifts(parties, by="speaker", sides=["s0,s2,s4,s6", "s1,s3,s5,s7"], **QUICK)
    assert found.verdict == "only these texts differ" and "(4 against 4)" in found.sentence


def test_speakers_on_both_sides_are_compared_with_themselves():
    rows = remarks(swapped=lambda _, number: number % 2)
    table = as_table("author,time,text", [(who, ["early", "late"][number % 2], text) for who, number, text in rows])
    found = wordlab.shifts(table, by="time", **QUICK)
    assert [each.word for each in found.words if each.shifted and each.word in NOUNS] == ["nouna"]
    assert "16 units have text on both sides" in found.notes[-1]


def test_two_tables_keep_their_speakers():
    tables = [by_party([row for row in remarks() if row[0] % 2 == party]) for party in (0, 1)]
    assert wordlab.shifts(*tables, **QUICK).to_dict()["units"] == [8, 8]


@pytest.mark.parametrize("unit", [None, "none"])
@pytest.mark.parametrize("speakers", [4, 16, 200])
def test_the_order_of_the_rows_changes_no_bundle(home, speakers, unit):
    rows, bundles = remarks(speakers, 1200 // speakers), []
    rows += rows[:50]
    for order in rows, random.Random(1).sample(rows, len(rows)):
        corpus = load(by_party(order), TextOptions(), home)
        sides = split(corpus, "party")
        evidence = Evidence.of(corpus, sides, units_named(unit, corpus, sides))
        bundles.append([evidence.bounds.tolist(), [corpus.words[i] for i in evidence.ids]])
    assert bundles[0] == bundles[1]


@pytest.mark.parametrize("is_shuffled", [False, True])
def test_rows_that_run_on_stay_together_when_there_is_no_unit(builtin, home, is_shuffled):
    news = builtin("news")
    article = np.searchsorted(news.original.offsets, news.offsets[:-1], side="right")
    rows = [("ab"[article[number] % 2], " ".join(news.sentence(number))) for number in range(news.sentences)]
    if is_shuffled:
        random.Random(0).shuffle(rows)
    corpus = load(as_table("side,text", [(side, text.replace(",", "")) for side, text in rows]), TextOptions(), home)
    assert Evidence.of(corpus, split(corpus, "side")).in_order != is_shuffled


WORDS = "one two three four five"


@pytest.mark.parametrize(
    ("columns", "expected"),
    [
        ({"Author": lambda row: row % 12, "book": lambda row: row % 24}, "Author"),
        ({"user_id": lambda row: row % 5}, "user_id"),
        ({"发言人": lambda row: row % 12}, "发言人"),
        ({"who": lambda row: row % 12, "topic": lambda row: row % 7}, "who"),
        ({"author": lambda row: row % 2, "novel": lambda row: row % 6}, "novel"),
        ({"author_gender": lambda row: row % 3, "stars": lambda row: row % 4, "id": lambda row: row}, None),
        ({"reason": lambda row: row % 24 if row % 2 else ""}, None),
    ],
)
def test_the_unit_is_found_by_its_name_or_by_lying_on_one_side(home, columns, expected):
    rows = [("ab"[row % 2], *(cell(row) for cell in columns.values()), WORDS) for row in range(120)]
    corpus = load(as_table(",".join(["side", *columns, "text"]), rows), TextOptions(), home)
    units = units_named(None, corpus, split(corpus, "side"), "side")
    assert (units and units.name) == expected


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        ([f"{1790 + n}-{'ABCDEF'[n // 2]}dams-1.txt" for n in range(12)], ("file names", 6)),
        ([f"{1790 + n}-{'ABCDEFG'[n // 2]}dams-1.txt" for n in range(13)], ("file names", 7)),
        ([f"{'xy'[n % 2]}/{'ABCD'[n % 4]}_speech_{n}.txt" for n in range(12)], ("file names", 4)),
        ([f"{['neg', 'pos'][n % 2]}_{n}.txt" for n in range(12)], ("files", 12)),
        (["austen.txt", "bronte.txt"], None),
    ],
)
def test_the_unit_is_found_in_the_file_names(home, names, expected):
    corpus = load([File(name, WORDS.encode()) for name in names], TextOptions(), home)
    units = units_named(None, corpus, split(corpus, "files"), "files")
    assert (units and (units.name, len(units.values))) == expected


def test_rows_without_a_speaker_are_counted_in_a_note(store):
    rows = [(f"s{who}" if number else "n/a", "ab"[who % 2], text) for who, number, text in remarks(each=3)]
    found = wordlab.shifts(as_table("speaker,party,text", rows), by="party", min_count=1)
    assert found.to_dict()["units"] == [16, 16] and "without a unit (16 in all)" in found.notes[-1]


def test_an_unknown_unit_is_refused_with_the_choices(parties):
    with pytest.raises(wordlab.WordlabError, match=r"no unit 'speakr'.*speaker, party or none"):
        wordlab.shifts(parties, by="party", unit="speakr", **QUICK)


def short_sentences(corpus):
    lengths = np.diff(corpus.offsets)
    ids, lengths = corpus.pick(np.flatnonzero((lengths >= 12) & (lengths <= 24)))
    return list(map(list, dict.fromkeys(map(tuple, np.split(ids, np.cumsum(lengths)[:-1])))))


def near_copies(passages):
    offsets = np.cumsum([0, *map(len, passages)])
    return in_near_copy(np.concatenate(passages), offsets)[offsets[:-1]]


@pytest.mark.parametrize("change", ["replace", "insert", "delete"])
def test_reposts_with_two_words_changed_count_once(builtin, change):
    rng, passages, reposts = random.Random(0), short_sentences(builtin("news")), []
    for source in rng.sample(passages, 20) * 10:
        repost = source.copy()
        for place in sorted(rng.sample(range(len(source)), 2), reverse=True):
            repost[place : place + (change != "insert")] = [] if change == "delete" else [rng.randrange(1000)]
        reposts.append(repost)
    assert near_copies(passages + reposts)[len(passages) :].mean() > 0.97


def test_sentences_from_one_template_are_no_near_copies():
    rng = np.random.default_rng(0)
    passages = np.tile(np.arange(10), (2000, 1))
    passages[:, ::2] = rng.integers(10, size=(2000, 5)) + 10 * np.arange(1, 6)
    assert not near_copies(list(passages)).any()


@pytest.fixture(scope="module")
def with_rare_words():
    rows = remarks(swapped=lambda speaker, _: speaker % 2)
    rare = {0: " seldom", 1: " seldom"}
    return by_party([(who, n, text + rare.get(n, "") + " once" * (who == 0 and n > 70)) for who, n, text in rows])


def test_listed_words_are_scored_and_rare_ones_marked(with_rare_words):
    found = wordlab.shifts(with_rare_words, by="party", words="NounA, nounb, seldom, once, absent", **QUICK)
    assert {each.word: (each.shifted, each.rare, each.estimate is None) for each in found.words} == {
        "nouna": (True, False, False), "nounb": (False, False, False), "seldom": (False, True, False),
        "once": (False, True, True), "absent": (False, True, True),
    }  # fmt: skip
    assert [note.split(": ")[-1] for note in found.notes[-3:]] == ["seldom.", "once.", "absent."]


def test_a_listed_phrase_is_not_said_to_be_rare(parties):
    found = wordlab.shifts(parties, by="party", words=["nouna", "kindaa nouna"], **QUICK)
    assert "not single words: kindaa nouna." in found.notes[-1]
    assert mark_of(found.words[-1], found).name == "not in the vocabulary"
    assert "One word was tested, and it shifted: “nouna”." in found.sentence


def test_a_words_size_and_p_value_do_not_depend_on_the_list(with_rare_words):
    alone, among_all = (
        wordlab.shifts(with_rare_words, by="party", words=words, **QUICK).by_word["nouna"]
        for words in (["nouna", "seldom"], None)
    )
    assert (alone.size, alone.p_value) == pytest.approx((among_all.size, among_all.p_value), rel=1e-4)


def test_a_list_without_a_word_to_score_says_so(with_rare_words):
    found = wordlab.shifts(with_rare_words, by="party", words=["absent"], **QUICK)
    assert found.verdict == "too little text" and "No word could be tested" in found.sentence


def test_the_command_takes_a_unit_and_a_file_of_words(parties, cli, tmp_path):
    (table := tmp_path / "table.csv").write_bytes(parties.content)
    (words := tmp_path / "words.txt").write_text("nouna\nnounb\n", "utf-8")
    settings = [f"--{name}={value}" for name, value in QUICK.items()]
    printed = cli("shifts", table, "--by", "party", "--unit", "Speaker", "--words", words, "--json", *settings)
    assert (printed["unit"], [each["word"] for each in printed["words"]]) == ("speaker", ["nouna", "nounb"])


def test_a_course_counts_each_speaker_as_one_observation():
    """Each speaker has habits, so a period of four speakers is far less sure than its many passages suggest."""
    rows = [(f"s{who}", 2000 + who // 4, text) for who, _, text in remarks(each=1000)]
    table = as_table("speaker,year,text", rows)
    by_speaker, by_stretch = (
        [found.word(noun) for noun in NOUNS]
        for found in (wordlab.shifts(table, by="year", unit=unit, **QUICK) for unit in (None, "none"))
    )

    def width(details):
        return np.mean([np.ptp(period.interval) for each in details for period in each.course])

    assert width(by_speaker) > 2 * width(by_stretch)
    assert "“s0”" in by_speaker[0].course_basis and "1,000 tokens" in by_stretch[0].course_basis
