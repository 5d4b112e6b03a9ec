"""Stop words, dictionaries and aliases, however they are written down."""

import pandas as pd
import pytest

from corpora.errors import WordlabError
from corpora.files import File
from corpora.words.word_lists import text_options, typed_list


@pytest.mark.parametrize(
    "text",
    [
        "the\nof\nit's\n",
        "the,of,it's",
        "the; of; it's",
        "the of it's",
        "the|of|it's",
        "{'the', 'of', \"it's\"}",
        "the、of，it's",
        '["the", "of", "it\'s"]',
        "['the', 'of', \"it's\"]",
        '"the"\r\n"of"\r\n\r\n"it\'s"',
        "# my list\nthe,of\nit's",
        "Words to leave out\n\nthe\nof\nit's",
        "word\nthe\nof\nit's",
        "My list,\nword,count\nthe,9\nof,8\nit's,7",
        "the\t9\nof\t8\nit's\t7",
        "the 9\nof 8\nit's 7",
        ",word\n0,the\n1,of\n2,it's",
        "the;very common\nof;quite common\nit's;",
    ],
)
def test_a_stop_list_reads_the_same_in_any_form(text):
    assert text_options(stop_words=File("list", text.encode("utf-16"))).stop_words == ("the", "of", "it's")


@pytest.mark.parametrize(
    "text",
    [
        "云计算\nC++\nDeep Learning",
        "云计算 5 n\nC++ 10\nDeep Learning 20 eng",
        "云计算 nz\nC++\nDeep Learning",
        "云计算, C++, Deep Learning",
    ],
)
def test_a_dictionary_reads_the_same_in_any_form_in_a_file_or_typed(text):
    from_file = text_options(dictionary=File.of_text("list", text)).dictionary
    assert from_file == typed_list("dictionary", text) == ("云计算", "C++", "Deep Learning")


@pytest.mark.parametrize(
    "text", ["云计算,5,n\nC++,5,n\nDeep Learning,5,n", "词语\t词频\n云计算\t5\nC++\t2\nDeep Learning\t3"]
)
def test_a_dictionarys_file_may_be_a_table(text):
    assert text_options(dictionary=File.of_text("list", text)).dictionary == ("云计算", "C++", "Deep Learning")


@pytest.mark.parametrize(
    ("name", "text", "entries"),
    [
        ("stop_words", "a, an, the\n1, 2, 3", ("a", "an", "the", "1", "2", "3")),
        ("dictionary", "Ann Lee, Mill Lane\nBo Chan, Old Quay", ("Ann Lee", "Mill Lane", "Bo Chan", "Old Quay")),
        ("dictionary", "iPhone 15\nWindows 10", ("iPhone 15", "Windows 10")),
    ],
)
def test_a_list_that_only_looks_like_a_table_gives_every_entry(name, text, entries):
    assert typed_list(name, text) == getattr(text_options(**{name: File.of_text("list", text)}), name) == entries


def test_what_is_typed_is_never_a_table():
    assert typed_list("stop_words", "word,count\nthe,9\nof,8") == ("word", "count", "the", "9", "of", "8")


def test_a_number_in_an_entry_stays_in_its_token(read):
    assert read("My iPhone 15 and Windows 10", dictionary="iPhone 15\nWindows 10").words[1::2] == [
        "iphone_15",
        "windows_10",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "name,alias,status\nferry,boat,checked\nheron,bird,new\n",
        "ferry,boat,checked\nheron,bird,checked\n",
        "alias,name\nboat,ferry\nbird,heron\n",
        "name,alias\nferry,boat\n,\nheron,bird\n",
        "Our names\n\nid;name;nickname\n1;ferry;boat\n2;heron;bird\n",
    ],
)
def test_remarks_and_empty_rows_in_a_table_of_aliases_are_no_aliases(text):
    assert text_options(aliases=File.of_text("aliases.csv", text)).aliases == ("ferry=boat", "heron=bird")


def test_a_list_may_be_a_series():
    assert text_options(stop_words=pd.Series(["the", "of"])).stop_words == ("the", "of")


def test_nothing_typed_is_lost():
    assert typed_list("stop_words", "king queen\nprince\nduke") == ("king", "queen", "prince", "duke")
    assert typed_list("stop_words", 'a,b\nc,d\n,\n"') == ("a", "b", "c", "d", ",", '"')
    assert typed_list("dictionary", "孔明 玄德\nstate of the art") == ("孔明", "玄德", "state of the art")


def test_a_file_name_is_read_in_python_but_never_when_typed(tmp_path):
    (path := tmp_path / "names.txt").write_text("孔明\n", "utf-8")
    assert text_options(dictionary=str(path)).dictionary == text_options(dictionary=path).dictionary == ("孔明",)
    assert typed_list("dictionary", str(path)) == (str(path),)
    with pytest.raises(WordlabError, match=r"no file or folder mistyped\.txt"):
        text_options(dictionary="mistyped.txt")


@pytest.mark.parametrize(
    "aliases",
    ["诸葛亮=孔明", "诸葛亮 孔明", "诸葛亮：孔明", {"孔明": "诸葛亮"}, {"诸葛亮": ["孔明"]}, [("诸葛亮", "孔明")]],
)
def test_aliases_in_any_form(aliases):
    assert text_options(aliases=aliases).aliases == ("诸葛亮=孔明",)


@pytest.mark.parametrize("between", ["\n", ", ", ";", "，", "；", " ", "\t"])
@pytest.mark.parametrize("first", ["孫悟空=行者=大聖", "孫悟空＝行者＝大聖", "孫悟空：行者、大聖"])
def test_groups_of_aliases_stay_apart_on_one_line_too(first, between):
    typed = between.join([first, "唐僧=三藏", "八戒=呆子=悟能"])
    assert typed_list("aliases", typed) == ("孫悟空=行者=大聖", "唐僧=三藏", "八戒=呆子=悟能")


def test_aliases_as_the_report_lists_them_read_back_the_same():
    groups = "Holmes=Sherlock Holmes=Mr Holmes", "Lady Catherine=her ladyship", "copy=copies"
    assert text_options(aliases=File("aliases.txt", ", ".join(groups).encode())).aliases == groups


@pytest.mark.parametrize("aliases", ["孔明", File("names.txt", "孔明\n玄德\n".encode())])
def test_an_alias_needs_a_name(aliases):
    with pytest.raises(WordlabError, match="“孔明” should be a name followed by"):
        text_options(aliases=aliases)


def test_the_chinese_stop_list_serves_both_scripts_and_keeps_negation(read):
    corpus = read("我们的猫不在这里。我們的貓在這裡。", stop_words="chinese")
    assert corpus.words == ["猫", "不", "貓"]
    assert corpus.changes == {"Stop words left out": 8}


def test_a_language_names_a_stop_list_or_is_an_error():
    assert "the" in text_options(stop_words="English").stop_words
    with pytest.raises(WordlabError, match=r"no stop list for french\. There are lists for english and chinese"):
        text_options(stop_words="french")


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("stop_words", "a, an\nof\nto", ("a", "an", "of", "to")),
        ("stop_words", "I me\n的 了\nof\nto\nin", ("I", "me", "的", "了", "of", "to", "in")),
        ("aliases", "two,2\nthree,3", ("two=2", "three=3")),
        ("aliases", "孔明,诸葛亮\n卧龙,诸葛亮", ("孔明=诸葛亮", "卧龙=诸葛亮")),
    ],
)
def test_entries_of_a_file_are_not_taken_for_a_title_or_for_remarks(name, text, expected):
    assert getattr(text_options(**{name: File.of_text("a.txt", text)}), name) == expected


@pytest.mark.parametrize(("count", "expected"), [(17, ("the", "of")), (3, ("the", "of", "total"))])
def test_a_last_row_named_total_is_no_entry_if_it_is_the_sum(count, expected):
    file = File.of_text("a.csv", f"word,count\nthe,9\nof,8\ntotal,{count}")
    assert text_options(stop_words=file).stop_words == expected
