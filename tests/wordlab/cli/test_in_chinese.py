"""The commands in another language: click's own words, the layout of help, and what programs read."""

import json
import re
import subprocess
import sys
from pathlib import Path

import click
import pytest
from babel.messages.extract import extract_from_dir

import wordlab
from corpora.layout import UNSPACED, columns
from wordlab.cli.click_language import CLICKS_MESSAGES
from wordlab.cli.commands import COMMANDS

# One process for many commands. Its language is settled when it starts.
SCRIPT = """
import json, sys
from click.testing import CliRunner
from wordlab.cli.commands import wordlab
results = [CliRunner().invoke(wordlab, line.split(), prog_name="wordlab", terminal_width=78) for line in sys.argv[1:]]
print(json.dumps([result.stdout or result.stderr for result in results]))
"""
SLIPS = {
    "trian": "你是不是想输入 'train'",
    "runs --jsn": "没有 '--jsn' 这个选项",
    "train": "缺少参数 'SOURCE...'",
    "baseline pets": "缺少选项 '--method'",
    "runs a b": "有多余的参数",
    "runs --json=1": "后面不能带值",
    "train pets --dim": "后面需要 1 个值",
    "train pets --dim x": "'x' 不是有效的整数",
    "train pets --lr x": "'x' 不是有效的小数",
    "train pets --backend x": "可选的值有",
    "neighbours a b --top 0": "不在 x>=1 的范围内",
}


@pytest.fixture
def printed(monkeypatch):
    def printed(lines, language="zh_CN.UTF-8"):
        monkeypatch.setenv("LANGUAGE", language)
        return json.loads(subprocess.check_output([sys.executable, "-c", SCRIPT, *lines]))

    return printed


def test_click_has_each_message_that_is_listed_for_it():
    own = {texts for _, _, texts, *_ in extract_from_dir(Path(click.__file__).parent)} | {"required"}
    assert {(each.text, each.plural) if each.plural else each.text for each in CLICKS_MESSAGES} <= own


def test_a_slip_is_explained_in_chinese(printed):
    for expected, text in zip(SLIPS.values(), printed(SLIPS), strict=True):
        assert expected in text
        assert not re.search("[A-Z][a-z]+", text)


def test_help_is_chinese_and_fits_the_terminal(printed):
    for text in printed(["--help", *(f"{name} --help" for name in COMMANDS)]):
        assert "用法： wordlab" in text
        assert not re.search("Usage|Options|OPTIONS|INTEGER|default|required|Show ", text)
        assert max(columns(line) for line in text.splitlines() if UNSPACED.search(line)) <= 78
        starts = re.findall(r"^(  -.*?\S  +)\S", text, re.MULTILINE)
        assert len({columns(start) for start in starts}) == 1


def without_sentences(content):
    """Keys, numbers and codes, which programs rely on."""
    if isinstance(content, dict):
        return {
            key: value if key in ("verdict", "status") else without_sentences(value) for key, value in content.items()
        }
    if isinstance(content, list):
        return list(map(without_sentences, content))
    return "" if isinstance(content, str) else content


def test_json_has_the_same_keys_and_codes_in_both_languages(printed, store):
    a, b = (run.id for run in wordlab.train("kingdom", window=[1, 3], epochs=3))
    lines = [
        "runs", "corpus pets", f"neighbours {a} king", f"compare {a} {b}", f"similarity {a} king queen cat",
        f"axis {a} king --from man --to woman", f"weat {a} --x king,boy --y queen,girl --a man,his --b woman,her",
        f"evaluate {a}", f"recipe {a}", f"search {a} king",
    ]  # fmt: skip
    lines = [f"{line} --json" for line in lines]
    for line, chinese, english in zip(lines, printed(lines), printed(lines, "en"), strict=True):
        assert without_sentences(json.loads(chinese)) == without_sentences(json.loads(english)), line
