"""Vector files, test questions and CSV."""

import csv
import gzip
import io
import pickle
import zipfile

import numpy as np
import pandas as pd
import pytest
from gensim.models import KeyedVectors
from gensim.models.fasttext import FastText, load_facebook_vectors, save_facebook_model
from hypothesis import given
from hypothesis import strategies as st

import wordlab
from corpora.builtin.presets import gensim_file
from corpora.errors import WordlabError
from corpora.files import File
from tests.corpora.samples import zipped
from wordlab.formats import read_vectors as reader
from wordlab.formats.questions import read_analogies, read_pairs
from wordlab.formats.spreadsheet import to_csv
from wordlab.formats.write_vectors import export, to_bytes
from wordlab.vectors import Vectors

WORDS = ["2024", "null", "猫", "café"]
MATRIX = np.array([[0.5, -1.25, 3], [1e-5, 2, 0.1], [7, 8, 9], [-0.3, 0.2, 0.4]], np.float32)
FRAME = pd.DataFrame(MATRIX, WORDS)
GLOVE = "".join(f"{word} {' '.join(map(str, row))}\n" for word, row in zip(WORDS, MATRIX, strict=True))


def binary(words=WORDS, matrix=MATRIX, count=4, end=b"\n"):
    rows = (
        (word if isinstance(word, bytes) else word.encode()) + b" " + row.tobytes() + end
        for word, row in zip(words, matrix, strict=True)
    )
    return b"%d 3\n" % count + b"".join(rows)


@pytest.fixture(scope="module")
def load(home):
    return lambda content: reader.read_vectors(
        File("vectors.dat", content.encode() if isinstance(content, str) else content), home
    )


FORMS = {
    "glove": GLOVE,
    "word2vec": "4 3\n" + GLOVE,
    "fasttext": "4 3\n" + GLOVE.replace("\n", " \n"),
    "binary": binary(),
    "binary without newlines": binary(end=b""),
    "compressed": gzip.compress(binary()),
    "bom": "\ufeff4 3\n" + GLOVE,
    "bom without header": "\ufeff" + GLOVE,
    "crlf": ("4 3\n" + GLOVE).replace("\n", "\r\n"),
    "tabs": GLOVE.replace(" ", "\t"),
    "blank last line": GLOVE + "\n \n",
    "no last newline": GLOVE.strip(),
    "utf-16": GLOVE.encode("utf-16"),
    "pandas": FRAME.to_csv(),
    "pandas without a header": FRAME.to_csv(header=False),
    "pandas with an index too": FRAME.reset_index(names="word").to_csv(),
    "a tag last": FRAME.assign(pos="N").to_csv(),
    "a tag beside the word": FRAME.assign(pos="N")[["pos", 0, 1, 2]].to_csv(),
    "words last": FRAME.assign(word=WORDS).to_csv(index=False),
    "a comma at each line's end": FRAME.to_csv(lineterminator="\n").replace("\n", ",\n"),
    "decimal commas": FRAME.to_csv(sep=";", decimal=","),
    "tabs under a header": FRAME.to_csv(sep="\t", index_label="word"),
    "R's write.csv": FRAME.add_prefix("V", axis=1).to_csv(quoting=csv.QUOTE_NONNUMERIC),
    "R's write.table": FRAME.add_prefix("V", axis=1).to_csv(sep=" ", index_label=False, quoting=csv.QUOTE_NONNUMERIC),
    "projector": to_bytes(Vectors(WORDS, MATRIX), "projector"),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_vectors(load, form):
    vectors, notes = load(FORMS[form])
    assert (vectors.words, vectors.matrix.tolist(), notes) == (WORDS, MATRIX.tolist(), [])


@pytest.mark.parametrize("word", ["new york", "a\u00a0b", "\u3000", "\u00a0", ". . .", "windows 7", "at 3pm"])
@pytest.mark.parametrize("place", [0, 4])
def test_a_word_may_hold_spaces(load, word, place):
    lines = GLOVE.splitlines()
    lines.insert(place, f"{word} 0.1 0.2 0.3")
    assert load("\n".join(lines))[0].words[place] == word


@pytest.mark.parametrize("count", [2, 9, 10**18])
@pytest.mark.parametrize("write", [lambda count: f"{count} 3\n{GLOVE}", lambda count: binary(count=count)])
def test_a_wrong_header_is_reported(load, count, write):
    vectors, notes = load(write(count))
    assert (vectors.words, notes) == (WORDS, [f"The header says that there are {count:,} rows, but the file holds 4."])


def test_unusable_rows_are_left_out_and_reported(load):
    vectors, notes = load(GLOVE + "null 1 1 1\nhollow 0 0 0\nbroken nan 1 2\n")
    assert (vectors.words, vectors.matrix.tolist()) == (WORDS, MATRIX.tolist())
    assert notes[0].endswith("repeating an earlier word: null.")
    assert notes[1].endswith("hollow, broken.")

    vectors, notes = load(binary(["a", "猫".encode()[:2], "b", "c"])[:-5])
    assert vectors.words == ["a", "b"]
    assert "garbled word" in notes[0]
    assert "cut short" in notes[-1]


@pytest.mark.parametrize("row", ["cat 0.1", "cat 0.1 0.2", "cat 0.1 0.2 0.3 0.4", "cat 1 2 3 4", "cat 0.1 x 0.3"])
@pytest.mark.parametrize("header", ["", "9 3\n"])
def test_a_row_of_the_wrong_length_is_an_error_with_its_line(load, row, header):
    with pytest.raises(WordlabError, match=f"Line {5 + bool(header)} of"):
        load(f"{header}{GLOVE}{row}\n{GLOVE}")


class Trap:
    def __reduce__(self):
        return pytest.fail, ("it was unpickled",)


def saved(**arrays):
    np.savez(content := io.BytesIO(), **arrays)
    return content.getvalue()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (pickle.dumps(Trap()), "is a pickle.*save_word2vec_format"),
        (gzip.compress(pickle.dumps(Trap(), 2)), "is a pickle"),
        (saved(words=np.array([Trap()]), vectors=MATRIX), "Neither may be pickled"),
        ((793712314).to_bytes(4, "little") + bytes(60), r"fastText model.*\.vec"),
        (b"Just some prose.\nNothing more.", "not a vector file"),
        (gensim_file("lee_fasttext_new.bin").read_bytes()[:5000], "is cut short"),
        (b"0.5\t0.25\n0.1\t0.2\n", "numbers but no words"),
        (b"word,x,y\na,1,2.5\nb,2,1.5\nc,1\n", "Line 4 of"),
        (b"", "is empty"),
        (bytes(range(256)) * 9, "not a vector file.*word2vec, GloVe"),
        (zipped({"a.txt": GLOVE, "b.txt": GLOVE}), "holds 2 files of vectors"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_a_vector_file_is_named(load, content, message):
    with pytest.raises(WordlabError, match=message):
        load(content)


def test_past_the_limit_is_refused(load, monkeypatch):
    monkeypatch.setattr(reader, "MOST_NUMBERS", 10)
    with pytest.raises(WordlabError, match="more than the limit"):
        load(GLOVE)


@st.composite
def any_vectors(draw):
    words = draw(
        st.lists(
            st.text(
                st.characters(categories=["L", "N", "P", "S"], exclude_characters="\ufffd"), min_size=1, max_size=5
            ),
            min_size=2,
            max_size=6,
            unique=True,
        )
    )
    rng = np.random.default_rng(draw(st.integers(0, 1000)))
    return Vectors(
        words,
        (rng.normal(size=(len(words), draw(st.integers(2, 6)))) * 10.0 ** draw(st.integers(-9, 9))).astype(np.float32),
    )


@pytest.mark.parametrize("format", ["word2vec", "word2vec-binary", "glove", "npz"])
@given(vectors=any_vectors())
def test_we_and_others_read_back_an_export_exactly(load, tmp_path, format, vectors):
    (path,) = export(vectors, tmp_path / "vectors", format)
    ours = load(path.read_bytes())[0]
    if format == "npz":
        with np.load(path) as arrays:
            theirs = arrays["words"].tolist(), arrays["vectors"]
    else:
        keyed = KeyedVectors.load_word2vec_format(path, binary=format.endswith("binary"), no_header=format == "glove")
        theirs = keyed.index_to_key, keyed.vectors
    for words, matrix in (ours.words, ours.matrix), theirs:
        assert words == vectors.words
        assert np.array_equal(matrix, vectors.matrix)


def test_the_projector_gets_two_tables(tmp_path):
    numbers, words = export(Vectors(WORDS, MATRIX), tmp_path / "v.tsv")
    assert np.array_equal(np.loadtxt(numbers, np.float32, delimiter="\t"), MATRIX)
    assert words.read_text("utf-8").splitlines() == WORDS
    assert (
        zipfile.ZipFile(io.BytesIO(to_bytes(Vectors(WORDS, MATRIX), "projector"))).read("vectors.metadata.tsv")
        == words.read_bytes()
    )


@pytest.mark.parametrize("gap", [" ", ","])
def test_a_one_hot_row_is_not_taken_for_a_header(gap):
    content = "cat 1 0\ndog 0 1\nfox 1 1\n".replace(" ", gap)
    assert wordlab.import_vectors(File("v.txt", content.encode())).vectors.words == ["cat", "dog", "fox"]


def test_a_column_with_a_bad_number_is_not_dropped_as_tags(load):
    with pytest.raises(WordlabError, match=r"Line 3 .* 'oops'"):
        load("word,x,y,z\noar,0.5,1,2\ntide,oops,3,4\nreed,1.5,5,7\n")


def test_a_refused_export_leaves_the_old_file(tmp_path):
    (path := tmp_path / "v.bin").write_bytes(b"old")
    with pytest.raises(WordlabError, match="new york"):
        export(Vectors(["new york"], MATRIX[:1]), path)
    assert path.read_bytes() == b"old"


@pytest.mark.parametrize("format", ["word2vec", "word2vec-binary", "glove"])
def test_a_format_that_gensim_could_not_load_with_a_space_in_a_word_is_refused(format):
    with pytest.raises(WordlabError, match=f"{format} format cannot hold “new york”.*npz"):
        to_bytes(Vectors(["paris", "new york"], MATRIX[:2]), format)


@pytest.mark.parametrize("format", ["npz", "projector"])
def test_the_formats_offered_instead_keep_the_space(load, format):
    words = ["paris", "new york"]
    assert load(to_bytes(Vectors(words, MATRIX[:2]), format))[0].words == words


@pytest.mark.parametrize("format", ["word2vec", "word2vec-binary", "glove"])
def test_gensim_loads_words_with_other_blanks_than_a_space(tmp_path, format):
    words = ["\u3000", "a\u00a0b", "a\tb", "a\u2028b"]
    (path,) = export(Vectors(words, MATRIX), tmp_path / "vectors", format)
    keyed = KeyedVectors.load_word2vec_format(path, binary=format.endswith("binary"), no_header=format == "glove")
    assert keyed.index_to_key == words


@pytest.mark.parametrize(
    "text",
    [
        "# c\n猫\t狗\t7.5\ncafé\ttea\t3\n",
        "Title\nWord 1,Word 2,Human\r\n猫,狗,7.5\r\n,,\r\ncafé,tea,3",
        "猫;狗;7,5\ncafé;tea;3",
        "猫 狗 7.5\ncafé tea 3",
    ],
)
def test_pairs_in_any_usual_form(text):
    questions = read_pairs(File("p", text.encode("utf-16")))
    assert (questions.items, questions.ratings) == ([("猫", "狗"), ("café", "tea")], [7.5, 3])


@pytest.mark.parametrize("bad", ["reed,sand,", "reed,sand,NA", "reed,sand,high"])
@pytest.mark.parametrize("place", [0, 1, 2])
def test_a_pair_without_a_rating_is_left_out_and_named(bad, place):
    lines = ["oar,boat,1", "tide,moon,2"]
    lines.insert(place, bad)
    questions = read_pairs(File.of_text("p", "\n".join(lines)))
    assert (questions.items, questions.ratings) == ([("oar", "boat"), ("tide", "moon")], [1, 2])
    assert f"line {place + 1} (“reed sand" in questions.left_out


@pytest.mark.parametrize("bad", ["oar oars", "oar oars boat", "oar oars boat boats net nets"])
def test_a_malformed_first_analogy_is_left_out_and_named(bad):
    questions = read_analogies(File.of_text("q", f": plurals\n{bad}\ntide tides reed reeds\nsail sails net nets"))
    assert len(questions.items) == 2
    assert f"line 2 (“{bad}”)" in questions.left_out


@pytest.mark.parametrize(("reader", "message"), [(read_pairs, "no pairs"), (read_analogies, "no analogies")])
@pytest.mark.parametrize("text", ["", "We rowed home before it was dark.\n" * 9 + "oar boat 1\none two three four"])
def test_a_file_that_is_mostly_no_questions_is_refused(reader, message, text):
    with pytest.raises(WordlabError, match=message):
        reader(File.of_text("q", text))


def test_a_part_of_speech_is_passed_over_only_where_every_word_has_one():
    assert read_pairs(File.of_text("p", "war-n peace-n 9\nred-j run-v 2")).items == [("war", "peace"), ("red", "run")]
    assert read_pairs(File.of_text("p", "vitamin-a carrot 9\nred run 2")).items[0] == ("vitamin-a", "carrot")


def test_the_only_vector_file_of_an_archive_is_taken(load):
    vectors, notes = load(zipped({"README.txt": "Version 1.2 of our vectors.\nIt has 4 words.\n", "v.txt": GLOVE}))
    assert vectors.words == WORDS
    assert notes == ["The vectors were read from v.txt. These files hold no vectors and were left out: README.txt."]


def test_a_word_is_never_a_formula_in_a_csv():
    rows = [{"word": word, "x": -1.5} for word in ("=SUM(1)", "@a", "猫")]
    assert to_csv(rows).decode("utf-8-sig").split() == ["word,x", "'=SUM(1),-1.5", "'@a,-1.5", "猫,-1.5"]


def test_the_projectors_two_files_are_read_together(tmp_path):
    numbers, words = export(Vectors(WORDS, MATRIX), tmp_path / "v.tsv")
    assert wordlab.import_vectors(numbers).vectors.words == WORDS
    words.write_text("count\tword\n" + "".join(f"1\t{word}\n" for word in WORDS[:3]), "utf-8")
    with pytest.raises(WordlabError, match="4 vectors, but its metadata has 3 words"):
        wordlab.import_vectors(numbers)


@pytest.mark.parametrize("name", ["lee_fasttext.bin", "lee_fasttext_new.bin", "crime-and-punishment.bin"])
def test_a_fasttext_model_gives_the_vectors_that_gensim_finds(name):
    ours, theirs = wordlab.import_vectors(gensim_file(name)).vectors, load_facebook_vectors(str(gensim_file(name)))
    assert ours.words == theirs.index_to_key
    np.testing.assert_allclose(ours.matrix, theirs.vectors, atol=1e-5)


def test_a_fasttext_model_may_have_a_word_of_any_length(tmp_path):
    model = FastText([["oar", "猫" * 400, "tide"]], vector_size=4, min_count=1, bucket=100, workers=1)
    save_facebook_model(model, str(path := tmp_path / "long.bin"))
    ours = wordlab.import_vectors(path).vectors
    assert ours.words == model.wv.index_to_key
    np.testing.assert_allclose(ours.matrix, model.wv.vectors, atol=1e-5)


PAIRS = [("oar", "boat", 7.5), ("tide", "sand", 3.0), ("reed", "heron", 5.25), ("sail", "wind", 6.0)]


@pytest.mark.parametrize(
    ("head", "row"),
    [
        ("word1\tword2\tPOS\tSimLex999\tconc(w1)\n", "{0}\t{1}\tN\t{2}\t4.1"),
        (",word1,word2,similarity\n", "{i},{0},{1},{2}"),
        ("word1,word2,id,score\n", "{0},{1},9{i},{2}"),
        ("Rated in May 2023\n\nWord 1;Word 2;Human (mean);1;2\n", "{0};{1};{2};1;2"),
        ("", "{i} {0} {1} {2}"),
        ("", "{0},{1},{i},{2}"),
        ("a,b,r1,r2,average\n", "{0},{1},1,9,{2}"),
        ("score,word1,word2\n", "{2},{0},{1}"),
        ("", "nouns|{0}|{1}|{2}"),
    ],
)
def test_pairs_are_rated_by_the_right_column(head, row):
    questions = read_pairs(File.of_text("p", head + "\n".join(row.format(*pair, i=i) for i, pair in enumerate(PAIRS))))
    assert [(*item, rating) for item, rating in zip(questions.items, questions.ratings, strict=True)] == PAIRS


@pytest.mark.parametrize(
    ("head", "row"),
    [
        ("word1,word2,word3,target\n", "{},{},{},{}"),
        ("target,word3,word1,word2\n", "{3},{2},{0},{1}"),
        ("My own analogies\n\n", "{} {} {} {}"),
        ("Plurals;;;\na;b;c;d\n", "{};{};{};{}"),
        (",category,word1,word2,word3,target\n", "{i},plural,{},{},{},{}"),
        ("", "{}\t{}\t{}\t{}\tplural"),
        ("", "plural {} {} {} {}"),
        ("a,b,c,answer,note\n", "{},{},{},{},an easy one"),
        ("", "{} : {} :: {} : {}"),
    ],
)
def test_analogies_read_the_same_with_a_title_a_header_or_another_column(head, row):
    items = [("oar", "oars", "boat", "boats"), ("tide", "tides", "reed", "reeds"), ("sail", "sails", "net", "nets")]
    text = head + "\n".join(row.format(*item, i=i) for i, item in enumerate(items))
    assert read_analogies(File.of_text("q", text)).items == items


def test_the_published_sets_are_read_whole():
    sizes = {"wordsim353.tsv": 353, "simlex999.txt": 999}
    assert {name: len(read_pairs(File(name, gensim_file(name))).items) for name in sizes} == sizes
    assert len(read_analogies(File("google", gensim_file("questions-words.txt"))).items) == 19_544


def test_scores_name_the_lines_that_were_left_out():
    run = wordlab.import_vectors(File("v.txt", GLOVE.encode()))
    scores = wordlab.evaluate(run, pairs=File.of_text("p.csv", "null,猫,1\nnull,café,NA\n猫,café,2"))
    left_out = "These lines of p.csv were left out, because they are not two words and a number: line 2"
    assert f"{left_out} (“null café NA”)." in scores.withheld


def test_a_heading_that_is_a_users_word_is_no_formula():
    assert to_csv([{"=word": 1}]).decode("utf-8-sig").split() == ["'=word", "1"]


@pytest.mark.parametrize(("last", "is_sum"), [(MATRIX.sum(0), True), ([1, 2, 3], False)])
def test_a_last_row_named_total_is_no_vector_if_it_is_the_sum(load, last, is_sum):
    vectors, notes = load(FRAME.to_csv() + f"Total,{','.join(map(str, last))}\n")
    assert list(vectors.words) == (WORDS if is_sum else [*WORDS, "Total"])
    assert notes == ["The last row, Total, is the sum of the others and was left out."] * is_sum
