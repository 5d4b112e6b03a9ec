"""Japanese and Korean, with and without their analysers, and the stops and emoticons of Chinese."""

import pytest

from corpora.errors import WordlabError
from corpora.words import analysers
from tests.corpora.words.test_learning import count
from wordlab.features.corpus.cutting import on_analysers

JAPANESE = "父は毎朝新聞を読んだ。\n姉は本を読まない。\n私も手紙を読みます。\n"
KOREAN = "강아지가 마당에서 논다.\n아이는 강아지를 안았다.\n강아지에게 밥을 주었다.\n"


@pytest.fixture(autouse=True)
def both(need):
    need(analysers.JAPANESE.is_installed() and analysers.KOREAN.is_installed(), "The analysers are not installed")


@pytest.fixture
def uninstall(monkeypatch):
    def uninstall():
        monkeypatch.setattr(analysers, "find_spec", lambda package: None)
        analysers.sudachi.cache_clear()

    return uninstall


@pytest.mark.parametrize(("text", "word"), [(JAPANESE, "読む"), (KOREAN, "강아지")])
def test_all_forms_of_a_word_count_as_one(read, text, word):
    assert count(read(text), word) == 3


def test_a_verb_is_quoted_as_it_was_written(read):
    assert [quotation.word for quotation in read(JAPANESE).original.quotations("読む")] == ["読ん", "読ま", "読み"]


@pytest.mark.parametrize(
    ("text", "new", "tokens"),
    [(JAPANESE, "iPad2で読んだ", ["ipad2", "で", "読む", "だ"]), (KOREAN, "강아지도", ["강아지", "도"])],
)
def test_new_text_is_cut_by_the_same_analyser(read, text, new, tokens):
    assert read(text).original.tokenise(new) == tokens


def test_a_run_of_characters_may_be_longer_than_sudachi_takes(read):
    assert count(read("猫が寝る" * 5000), "猫") == 5000


def test_the_corpus_says_which_analyser_cut_it(read):
    (sentence,) = on_analysers(read(JAPANESE))
    assert sentence.startswith("sudachipy ")


def test_other_languages_need_no_word_on_analysers(read):
    assert on_analysers(read("猫吃鱼。The café is open.")) == []


def test_without_its_extra_the_corpus_says_what_to_install(read, uninstall):
    with_it = read(KOREAN)
    uninstall()
    assert read(KOREAN).fingerprint != with_it.fingerprint
    assert on_analysers(read(KOREAN))[-1].endswith('pip install ".[korean]"')


def test_new_text_is_not_cut_in_another_way_when_the_analyser_has_gone(read, uninstall):
    corpus = read(JAPANESE)
    uninstall()
    with pytest.raises(WordlabError, match="cut into words by sudachipy, which is not installed"):
        corpus.original.tokenise("本を読んだ")


def test_a_full_width_dot_ends_a_sentence(read):
    assert read("妹妹来了．哥哥走了．").sentences == 2


def test_the_dot_in_a_foreign_name_does_not(read):
    assert read("卡爾．馬克思來了。哥哥走了。").sentences == 2


def test_an_emoticon_is_a_word_of_its_own(read):
    corpus = read("没赶上车[泪][泪]\n真好吃[good]\n她擦掉了泪")
    assert [count(corpus, word) for word in ("[泪]", "泪", "[good]")] == [2, 1, 1]


def test_brackets_in_english_are_no_emoticon(read):
    assert read("their [sic] going").words == ["their", "sic", "going"]
