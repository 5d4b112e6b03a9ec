"""Files that look like another form, or follow a specification closely. No guess may destroy their text."""

import io
import json

import openpyxl
import pandas as pd
import pytest
import xlwt
from backports import zstd

from corpora.errors import ChoiceNeeded, WordlabError
from corpora.reading import running_text
from tests.corpora.samples import LINES, WORDS, each, epub, pdf, wiki_dump, xlsx, zipped


def sentences(corpus):
    return [" ".join(corpus.sentence(number)) for number in range(corpus.sentences)]


CONTENTS = each("Chapter {i}\t{}\n", ["The long way round the marsh"] * 1100)
LOOK_ALIKES = {
    "diary": each("[2021-03-0{i} 09:00:00] {}\n", [*LINES, "Note: the oars are wet."]),
    "headlines": each("2021-03-0{i} 09:00:00 {}\nMore follows.\n\n", ["Ferry sails", "Bridge shuts", "Tide is high"]),
    "contents, then a novel": CONTENTS + each("{}\n") * 5,
    "contents with pages, then a poem": "Title\tPage\n" + each("{}\t{i}\n", WORDS * 400) + each("{}\n", WORDS * 2),
    "verse with a gap": each("{}\n", [line.replace(" in ", "\tin ").replace(" bef", "\tbef") for line in WORDS]),
    "latex": "That ends it.\\newline\n\\noindent Take $\\nu$ and $\\nabla f$.\n",
    "portuguese": "Ele disse «AMANHÃ» e saiu.\nAté AMANHÃ»\nun café\u00a0»\n",
    "an edition that names its source": "石头记\n底本：庚辰本\n" + "我们今天去图书馆学习。\n" * 5,
    "a column's name and a book": "专栏｜书《红楼梦》\n北｜京的秋天很美。\n",
    "units": "Its area is 10 Å² and its volume 30Å³.\n",
    "verbs": "eat/ate take/took\ngo/went see/saw\n",
    "a play by initials": "PT A\nAL Who rows the boat tonight?\nBO I do.\n\nThey go out into the dark.\n",
    "newspaper download": each("{i} of 3 DOCUMENTS\n\nBYLINE: Staff\n\n{}\n\nLOAD-DATE: May {i}, 2008\n\n"),
}


@pytest.mark.parametrize("name", LOOK_ALIKES)
def test_prose_that_looks_like_another_form_is_read_whole(read, name):
    corpus = read(LOOK_ALIKES[name], min_count=1)
    assert corpus.fingerprint == read(LOOK_ALIKES[name], min_count=1, raw=True).fingerprint


def test_japanese_titles_are_no_readings(read):
    assert (
        "".join(read("映画《となりのねこ》と小説《こころ》", tokens="characters").sentence(0))
        == "映画となりのねこと小説こころ"
    )


def test_the_colophon_of_aozora_is_dropped(read):
    text = "猫である。\n\n底本：「全集」\n入力：誰か\n青空文庫作成ファイル：\nこれは青空文庫で作られました。\n"
    assert read(text).fingerprint == read("猫である。\n").fingerprint


@pytest.mark.parametrize(
    "start", ["---\nAnna: Who rows?\n\nNobody spoke.\n\n---\n", "A page needs a <template> now.\n\n"]
)
def test_markdown_that_only_looks_hidden_is_read(read, start):
    text = start + each("{}\n\n")
    assert sentences(read(text, "a.md")) == sentences(read(text, raw=True))


def test_an_annotation_is_not_removed_from_the_prose_after_it(read, monkeypatch):
    monkeypatch.setattr(running_text, "BLOCK_SIZE", 400)
    corpus = read("The/at tide/nn came/vbd ./.\n" * 30 + "We eat/ate his/her bread.\n" * 30, min_count=1)
    assert "nn" not in corpus.words[:6]
    assert "ate" in sentences(corpus)[-1]


# Encodings

PROSE = {
    "english": "It’s the heron’s turn, and the café is shut.\n",
    "spanish": "El niño pidió café y después leyó el periódico.\n",
    "german": "Die Bäume wachsen über die Straße.\n",
    "polish": "Wczoraj znaleźliśmy dużo grzybów.\n",
    "russian": "Мы пошли в лес и нашли грибы.\n",
    "arabic": "ذهبنا اليوم إلى البحر\n",
    "chinese": "我们今天去图书馆学习。\n",
    "korean": "고양이는 생선을 좋아합니다.\n",
}


@pytest.mark.parametrize("language", PROSE)
@pytest.mark.parametrize(("byte", "lines"), [(b"\x92", 1), (b"\xe9", 100)])
def test_utf8_with_an_early_bad_byte_is_read_with_the_damage_counted(read, language, byte, lines):
    text = PROSE[language] * lines
    corpus = read(b"So" + byte + b" " + text.encode(), tokens="characters")
    assert corpus.fingerprint == read(f"So {text}", tokens="characters").fingerprint
    assert corpus.changes["Unreadable characters dropped"] == 1


@pytest.mark.parametrize(("language", "encoding"), [("chinese", "gbk"), ("korean", "cp949")])
def test_another_damaged_encoding_is_refused_and_not_read_as_another_script(read, language, encoding):
    content = PROSE[language].encode(encoding) * 20
    with pytest.raises(WordlabError, match="No encoding fits all"):
        read(content + b"\xb0\n" + content)


def test_utf8_with_a_part_in_another_encoding_is_refused_until_an_encoding_is_given(read):
    content = PROSE["chinese"].encode() * 200 + PROSE["chinese"].encode("gbk") * 10
    with pytest.raises(WordlabError, match="mix encodings"):
        read(content)
    assert "line 201" in read(content, encoding="utf-8").files[0]["damage"]


@pytest.mark.parametrize("encoding", [None, "utf-8"])
@pytest.mark.parametrize(
    ("text", "words"),
    [("Dear ~{name~} hello", "dear name hello"), ("\x1b[31mno go\x1b[0m", "no go"), ("GIF89a is old", "gif89a is old")],
)
def test_ascii_that_looks_encoded_or_binary_is_text(read, text, words, encoding):
    assert sentences(read(f"{text}\n" * 5, encoding=encoding)) == [words] * 5


# Tables and records


def test_texts_whose_other_cells_are_empty_are_no_titles(read):
    assert sentences(read(each('"{}",,\n') + each('"{}",a,{i}\n') * 2, "a.csv")) == WORDS * 3


def test_an_empty_text_column_is_an_error_that_names_the_columns(read):
    table = "id,mood,note\n" + each("{i},{},\n", ["calm", "glad", "sad"] * 5)
    with pytest.raises(ChoiceNeeded, match="from these: id, mood, note"):
        read(table, "a.csv")
    with pytest.raises(ChoiceNeeded, match=r"column review of a\.csv is empty"):
        read("name,review\nAnn Lee,\nBo Chan,\n", "a.csv")


def test_labels_before_a_comma_are_a_column(read):
    corpus = read(
        each("{}\n", ["0,今天公园很安静，有人在钓鱼。", "1,地铁又晚点了，我等了很久。", "0,晚饭很好吃，大家都高兴。"])
    )
    assert corpus.original.cells("1") == ["0", "1", "0"]
    assert not {"0", "1"} & set(corpus.words)


RECORDS = {
    "web of science": (
        "\ufeffFN Index\nVR 1.0\n",
        "PT J\nAU Lee, A\n   Chan, B\nAB {}\nCR " + "Ref, DOI x\n   " * 9 + "End\nPY 200{i}\nER\n\n",
        "EF",
    ),
    "ris": ("", "TY  - JOUR\nTI  - Marsh notes\nPY  - 200{i}///\nAB  - {}\nDO  - 10.1/x\nER  - \n", ""),
    "pubmed": ("\n", "PMID- 1{i}\nDP  - 200{i} Spring\nAB  - {}\nFAU - Lee, Ann\nFAU - Chan, Bo\n\n", ""),
    "refworks": ("", "RT Journal Article\nA1 作者甲;作者乙;\nYR 200{i}\nAB {}\nDS CNKI\n\n", ""),
    "endnote": ("", "%0 Journal Article\n%T Marsh notes\n%D 200{i}\n%X {}\n\n", ""),
    "cnki": ("", "SrcDatabase-来源库: 期刊\nTitle-题名: 沼泽\nSummary-摘要: {}\nYear-年: 200{i}\n\n", ""),
}


@pytest.mark.parametrize("style", RECORDS)
def test_tagged_records_are_rows_with_their_abstract_and_year(read, style):
    head, record, tail = RECORDS[style]
    corpus = read(head + each(record, [line.replace(" in ", "\n   in ") for line in LINES]) + tail)
    assert sentences(corpus) == WORDS
    assert corpus.original.cells("year") == ["2001", "2002", "2003"]


def test_spaces_at_the_ends_of_tagged_lines_change_nothing(read):
    assert sentences(read(each(RECORDS["web of science"][1]).replace("\n", "  \n"))) == WORDS


def test_records_with_prose_after_them_are_prose(read):
    assert "ferryman" in read(each(RECORDS["ris"][1]) + "\nThe ferryman wrote all of these.\n").words


@pytest.mark.parametrize("column", [None, "Review,Comment"])
def test_each_sheet_gives_the_text_column_that_it_has(read, column):
    book = xlsx(a=[["Id", "Review"], *enumerate(LINES[:2])], b=[["Comment", "Id"], [LINES[2], 1]])
    assert sentences(read(book, "a.xlsx", column=column)) == WORDS


def test_a_sheet_that_lacks_one_of_the_columns_gives_the_other(read):
    book = xlsx(a=[["Title", "Review"], LINES[:2]], b=[["Review"], LINES[2:]])
    assert sentences(read(book, "a.xlsx", column="Title,Review")) == WORDS


def merged_xlsx(rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.active.merge_cells("A2:A5")
    book.save(content := io.BytesIO())
    return content.getvalue()


def merged_xls(rows):
    sheet = (book := xlwt.Workbook()).add_sheet("notes", cell_overwrite_ok=True)
    for i, row in enumerate(rows):
        for j, cell in enumerate(row):
            sheet.write(i, j, cell)
    sheet.write_merge(1, 4, 0, 0, rows[1][0])
    book.save(content := io.BytesIO())
    return content.getvalue()


@pytest.mark.parametrize("write", [merged_xlsx, merged_xls])
def test_a_cell_merged_down_four_rows_holds_for_all_four(read, write):
    rows = [["year", "text"], *zip([1990, None, None, None, None, 1991], LINES * 2, strict=True)]
    assert read(write(rows), "book").original.cells("year") == ["1990"] * 4 + ["", "1991"]


def test_a_merged_text_counts_once(read):
    rows = [["text", "reader"], *zip([LINES[0], None, None, None, LINES[1]], range(5), strict=True)]
    assert sentences(read(merged_xlsx(rows), "book")) == WORDS[:2]


def test_a_row_that_is_only_the_mark_of_a_deleted_post_is_empty(read):
    assert sentences(read("id,text\n" + each("{i},{}\n", [*LINES, "[deleted]", "[removed]"]), "a.csv")) == WORDS


# Formats, against their specifications


def word_file(body, part="word/document.xml"):
    link = f'<Relationship Type="http://x/relationships/officeDocument" Target="/{part}"/>'
    document = f'<w:document xmlns:w="w"><w:body><w:p>{body}</w:p></w:body></w:document>'
    return zipped({"_rels/.rels": f"<Relationships>{link}</Relationships>", part: document})


def run(text):
    return f"<w:r><w:t>{text}</w:t></w:r>"


def picture_book():
    opf = '<package><item id="a" href="a.png" media-type="image/png"/><item id="b" href="b.html"/>{}</package>'
    spine = '<spine><itemref idref="a"/><itemref idref="b"/></spine>'
    return epub(
        [], **{"book/content.opf": opf.format(spine), "book/a.png": b"\x89PNG\r\n\x1a\n\0\0", "book/b.html": LINES[0]}
    )


def long_window(content):
    packer = zstd.ZstdCompressor(options={zstd.CompressionParameter.window_log: 28})
    return packer.compress(content) + packer.flush()


CUE = "00:00:0{i}.000 --> 00:00:0{i}.900"
REVISION = "<revision><timestamp>{}</timestamp><text>{}</text></revision>"
SPECIFIED = {
    "online.docx": (word_file(run("Hel") + run("lo online world"), "word/main2.xml"), ["hello online world"]),
    "ruby.docx": (
        word_file(
            each(
                "<w:ruby><w:rt>" + run("pin") + "</w:rt><w:rubyBase>" + run("{}") + "</w:rubyBase></w:ruby>", "中国人民"
            )
        ),
        ["中国 人民"],
    ),
    "box.docx": (
        word_file(f"{run('before')}<w:txbxContent><w:p>{run('inside')}</w:p></w:txbxContent>"),
        ["before", "inside"],
    ),
    "notes.html": (
        '<p>It ended<sup>12</sup> on the 1<sup>st</sup> of 3 <a href="#t">4</a>',
        ["it ended on the 1st of 3 4"],
    ),
    "notes.epub": (epub(['It ended<a href="notes.xhtml#n12">12</a> there']), ["it ended there"]),
    "pictures.epub": (picture_book(), WORDS[:1]),
    "tei.xml": (
        '<?xml version="1.0"?><TEI><teiHeader><title>A sermon</title></teiHeader><text><p><seg>W</seg>inter drove the '
        'shep<g ref="x"/>herd <choice><sic>hoem</sic><corr>home</corr></choice><lb/>at last</p></text></TEI>',
        ["winter drove the shepherd home at last"],
    ),
    "fields.xml": ("<rows><row><one>tide</one><two>sand</two></row></rows>", ["tide sand"]),
    "teams.vtt": ("WEBVTT\n\n" + each("3f2a-77b4/{i}-0\n" + CUE + "\n<v Ann Lee>{}</v>\n\n"), WORDS),
    "tabs.vtt": ("WEBVTT\n\n" + each(CUE.replace(" ", "\t") + "\n{}\n\n"), WORDS),
    "rolling.vtt": (
        "WEBVTT\n\n"
        + "".join(
            each(CUE + "\n{}\n\n", [f"{before}\n{line}", f"{line}\n "])
            for before, line in zip([" ", *LINES], LINES, strict=False)
        ),
        WORDS,
    ),
    "repeats.srt": (each("{i}\n" + CUE + "\n{}\n\n", ["No.", "No.", "No."]), ["no", "no", "no"]),
    "zhwiki.xml": (
        wiki_dump((0, "{{Box|-{zh-cn:甲;zh-tw:乙}-}}-{H|zh-cn:丙;}-学习-{zh-cn:软件;zh-tw:軟體}-。")),
        ["学习 软件"],
    ),
    "history.xml": (
        '<mediawiki xmlns="m"><page><ns>0</ns>'
        + REVISION.format("2004", "A stub")
        + REVISION.format("2020", LINES[0])
        + "</page></mediawiki>",
        WORDS[:1],
    ),
    "comments.jsonl.zst": (long_window(each("{}\n", [json.dumps({"body": line}) for line in LINES]).encode()), WORDS),
    "bytes.parquet": (pd.DataFrame({"text": [line.encode() for line in LINES], "n": range(3)}).to_parquet(), WORDS),
    "stress.txt": ("Ста́рый мая́к и ёж, старый маяк", ["старый маяк и ёж старый маяк"]),
    "long-s.txt": ("Waſſer iſt Wasser", ["wasser ist wasser"]),
    "tibetan.txt": ("སློབ་མ་ སློབ་གྲྭ་ ལ་ འགྲོ །\n", ["སློབ་མ་ སློབ་གྲྭ་ ལ་ འགྲོ"]),
}


@pytest.mark.parametrize("name", SPECIFIED)
def test_a_format_gives_the_words_that_a_reader_sees(read, name):
    content, expected = SPECIFIED[name]
    assert sentences(read(content, name)) == expected


def test_a_pdf_that_is_locked_says_so(read):
    lock = f"/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <{'11' * 32}> /U <{'22' * 32}> >> /ID [<00> <00>] /Root"
    with pytest.raises(WordlabError, match="locked with a password"):
        read(pdf([LINES]).replace(b"/Root", lock.encode()), "a.pdf")


def test_a_pdf_whose_font_has_no_unicode_map_says_so(read):
    font = (
        "/Subtype /Type0 /BaseFont /X /Encoding /Identity-H /DescendantFonts [<< /Type /Font /Subtype /CIDFontType2 "
        "/BaseFont /X /CIDSystemInfo << /Registry (Adobe) /Ordering (Identity) /Supplement 0 >> >>]"
    )
    shapes = "".join(f"\\000\\{ord(letter) - 29:03o}" for letter in LINES[0])
    content = pdf([[shapes]]).replace(b"/Subtype /Type1 /BaseFont /Helvetica", font.encode())
    with pytest.raises(WordlabError, match="no Unicode map"):
        read(content, "a.pdf")
