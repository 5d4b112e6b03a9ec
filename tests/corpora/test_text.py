"""Plain text, as people really save it."""

import textwrap
import unicodedata
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpora.builtin.presets import gensim_file
from corpora.encoded.corpus import LONGEST_SENTENCE
from corpora.errors import WordlabError
from corpora.reading import running_text

FRENCH = "Le café de la gare est très agréable en été.\nLes élèves préfèrent la crème brûlée à côté du théâtre.\n" * 3
SIMPLIFIED = "我们今天去北京大学学习自然语言处理。\n老师说这个问题非常重要，学生们都很认真。\n" * 3
TRADITIONAL = "我們今天去臺灣大學學習自然語言處理。\n老師說這個問題非常重要，學生們都很認真。\n" * 3


def sentences(corpus):
    return [" ".join(corpus.sentence(number)) for number in range(corpus.sentences)]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("text", "encoding"),
    [(FRENCH, e) for e in ("utf-8-sig", "utf-16", "utf-16-le", "cp1252")]
    + [(SIMPLIFIED, e) for e in ("utf-16", "gbk", "gb18030")]
    + [(TRADITIONAL, "big5")],
    ids=lambda value: value[:9],
)
def test_every_encoding_and_line_end_gives_the_same_corpus(read, text, encoding, line_end):
    corpus = read(text.replace("\n", line_end).encode(encoding))
    assert corpus.fingerprint == read(text).fingerprint
    assert text.encode(encoding).decode(corpus.files[0]["encoding"]).removeprefix("\ufeff") == text


def test_a_few_curly_quotes_from_notepad_are_not_taken_for_dos(read):
    text = "+" + "-" * 70 + "+\n" * 40 + "Operators in the same box group left to right – it’s a “rule”."
    assert read(text.encode("cp1252")).fingerprint == read(text).fingerprint


def test_the_encoding_can_be_overridden_and_a_wrong_one_is_named(read):
    assert read("да нет".encode("koi8-r"), encoding="koi8-r").words == ["да", "нет"]
    with pytest.raises(WordlabError, match="cannot be read as utf-8"):
        read(FRENCH.encode("cp1252"), encoding="utf-8")
    with pytest.raises(WordlabError, match="no encoding 'klingon'"):
        read(FRENCH, encoding="klingon")


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("megabytes", [1, 5])
def test_an_accent_after_megabytes_of_ascii(read, encoding, megabytes):
    text = "the quick brown fox\n" * 50_000 * megabytes + "a café\n"
    assert "café" in read(text.encode(encoding), min_count=1).words


@pytest.mark.parametrize(
    "text", [FRENCH, SIMPLIFIED.replace("\n", ""), SIMPLIFIED * 20_000], ids=["french", "one line", "megabytes"]
)
def test_damage_in_utf8_is_counted_and_not_taken_for_another_encoding(read, text):
    corpus = read(text.encode() + b"cut \xf0\x9f\n" + text[:200].encode() + b"\x92")
    assert corpus.fingerprint == read(f"{text}cut\n{text[:200]}").fingerprint
    line = text.count("\n") + 1
    assert corpus.files[0]["damage"] == f"2 unreadable, the first on line {line:,}"


@pytest.mark.parametrize("text", [SIMPLIFIED * 50, "Мы пошли в лес и нашли грибы.\n" * 50], ids=["chinese", "russian"])
def test_a_file_that_is_cut_off_inside_its_first_letter_is_not_read_as_another_script(read, text):
    assert read(f"é{text}".encode()[1:]).fingerprint == read(text).fingerprint


def test_spellings_that_people_read_alike_are_one_word(read):
    plain = "café don't stop here"
    fancy = unicodedata.normalize("NFD", "Café") + "\u00a0don’t\u3000stop here"
    assert sentences(read(fancy)) == sentences(read(plain)) == [plain]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("我喜欢用Python学习，猫也是", "我 喜欢 用 python 学习 猫 也 是"),
        ("南京市 长 江大桥 在 北京 大 学", "南京市 长 江大桥 在 北京 大 学"),
        ("मुझे हिन्दी पसंद है", "मुझे हिन्दी पसंद है"),
        ("ฉันชอบกินข้าว", "ฉัน ชอบ กิน ข้าว"),
        ("私は東京に行く", "私 は 東京 に 行く"),
        ("أنا أحب القراءة", "أنا أحب القراءة"),
        ("I don't _say_ Rindfleischetikettierungsaufgabe!", "i don't say rindfleischetikettierungsaufgabe"),
    ],
)
def test_words_in_any_script(read, text, words):
    assert sentences(read(text)) == [words]


def test_token_options(read):
    text = "The cats' <b>RUNNING</b> 猫狗"
    assert sentences(read(text, tokens="whitespace", keep_case=True)) == [text]
    assert sentences(read("Hi, 猫狗", tokens="characters")) == ["h i 猫 狗"]
    assert sentences(read("The cats are running", stem="english", stop_words=["the", "ARE"])) == ["cat run"]
    assert "孙行者拜师" not in read("孙行者拜师学艺").words
    assert sentences(read("孙行者拜师学艺", dictionary=["孙行者拜师"])) == ["孙行者拜师 学艺"]


def test_phrases_are_joined_and_chance_pairs_are_not(read):
    rng = np.random.default_rng(0)
    lines = [" ".join(rng.choice([*"abcdefgh", "new york"], 8)) for _ in range(200)]
    corpus = read("\n".join(lines), phrases=True)
    assert sentences(corpus) == [line.replace("new york", "new_york") for line in lines]


def test_sentence_rules(read):
    text = 'Mr. Holmes sat down. "Is it you?" he said\nand left'
    assert sentences(read(text)) == ["mr holmes sat down", "is it you", "he said", "and left"]
    assert sentences(read(text, sentences="prose")) == ["mr holmes sat down", "is it you", "he said and left"]
    assert sentences(read(text, sentences="lines")) == ["mr holmes sat down is it you he said", "and left"]
    assert sentences(read("你好吗？我很好。")) == ["你好 吗", "我 很 好"]


@pytest.mark.parametrize("width", [40, 70, 120])
def test_wrapping_changes_nothing(read, width):
    paragraphs = gensim_file("lee_background.cor").read_text("utf-8").splitlines()[:30]
    wrapped = read("\n\n".join(textwrap.fill(paragraph, width) for paragraph in paragraphs))
    assert wrapped.fingerprint == read("\n".join(paragraphs)).fingerprint
    assert len(wrapped.documents) - 1 == 30

    paragraphs = [SIMPLIFIED.replace("\n", "") * 4] * 5
    assert (
        read("\n\n".join(textwrap.fill(p, width // 2) for p in paragraphs)).fingerprint
        == read("\n".join(paragraphs)).fingerprint
    )


def test_unpunctuated_lines_of_equal_length_are_not_taken_for_wrapping(read):
    assert read("alpha beta gamma delta epsilon zeta eta theta iota\n" * 50).sentences == 50


def test_block_boundaries_change_nothing(read, monkeypatch):
    text = gensim_file("lee_background.cor").read_text("utf-8")
    whole = read(text)
    monkeypatch.setattr(running_text, "BLOCK_SIZE", 5000)
    assert read(text, name="again.txt").fingerprint == whole.fingerprint


def test_a_line_of_a_million_tokens_is_kept_whole_in_short_sentences(read):
    corpus = read("ab cd " * 500_000 + "last " * 5)
    assert len(corpus.ids) == 1_000_005
    assert np.diff(corpus.offsets).max() <= LONGEST_SENTENCE
    assert corpus.sentence(corpus.sentences - 1)[-1] == "last"


WORD = st.text(st.characters(categories=["L", "N", "P", "S"]), min_size=1, max_size=6).filter(
    lambda word: unicodedata.normalize("NFC", word) == word and not set(word) & set("’‘ʼ")
)


@given(st.lists(st.lists(WORD, min_size=1, max_size=8), min_size=1, max_size=8))
def test_whitespace_tokens_round_trip_and_are_ordered_by_count_then_first_appearance(read, lines):
    text = "\n".join(map(" ".join, lines))
    corpus = read(text.encode("utf-8-sig"), tokens="whitespace", keep_case=True, sentences="lines")
    assert "\n".join(sentences(corpus)) == text
    assert list(zip(corpus.words, corpus.counts, strict=True)) == Counter(text.split()).most_common()


@given(
    st.lists(st.text("abcéñüßжяαβ", min_size=1, max_size=9), min_size=1, max_size=20),
    st.sampled_from([" ", ", ", " (", "—"]),
)
def test_words_come_back_whatever_parts_them(read, words, gap):
    assert sentences(read(gap.join(words).encode("utf-8-sig"))) == [" ".join(words)]


def test_the_minimum_count_removes_words_and_remembers_them(read):
    corpus = read("a b a c\nd\nb a", min_count=2)
    assert (corpus.tokens, sentences(corpus), corpus.rare) == (7, ["a b a", "b a"], {"c": 1, "d": 1})


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("", {}, "0 tokens"),
        ("... !!! ---", {}, "0 tokens"),
        ("a b c a", {"min_count": 5}, "minimum count of 5. The text has 4 tokens"),
        ("one\ntwo\nthree\n", {}, "3 of the 3 tokens .* stand alone"),
        ("a a a", {}, "only one distinct word"),
    ],
)
def test_text_with_nothing_to_learn_is_refused(read, text, options, message):
    with pytest.raises(WordlabError, match=message):
        read(text, **options).check_trainable()


def test_stretches_count_on_through_epochs(read):
    corpus = read("a b\nc\nd e f")
    ids, lengths = corpus.stretch(2, 7)
    assert ("".join(corpus.words[i] for i in ids), lengths.tolist()) == ("defabcdefab", [3, 2, 1, 3, 2])
    assert (corpus.tokens_before(7), corpus.sentence_at(13)) == (14, 7)


def test_a_holdout_parts_the_sentences(builtin):
    corpus = builtin("news")
    trained, held = corpus.hold_out(0.1)
    assert held.sentences == round(0.1 * corpus.sentences)
    assert sorted(sentences(trained) + sentences(held)) == sorted(sentences(corpus))


def test_one_text_has_one_digest_under_any_options(read):
    digest = read("One text here").text_digest
    assert digest == read("One text here", keep_case=True).text_digest != read("Another text").text_digest
