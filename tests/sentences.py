"""Finds faults in how the source writes its sentences. For a list: python -m tests.sentences PATH...

A string that looks like English but is not for reading, such as code or CSS, has `# not a message` on one of its lines.
A file that holds only such strings has that comment on a line of its own, above its imports.
"""

import ast
import re
import sys
from pathlib import Path
from string import Formatter

ROOT = Path(__file__).parent.parent
PACKAGES = "corpora", "backends", "wordlab", "dashboard"
TEXTS_TAKEN = {"tr": 1, "plural": 2, "Template": 2}
EXEMPT = "# not a message"
# Two plain words in a row, or one with a capital letter that is all of the string.
ENGLISH = re.compile(r"(?<![\w.:#/-])[A-Za-z][a-z]+,? [a-z]{2,}(?![\w(=-])|^[A-Z][a-z]{2,}[.:…]?$|^[A-Z][a-z]+ $")
FOR_PROGRAMMERS = {"TypeError", "ValueError", "AttributeError", "RuntimeError", "compile", "TypeVar", "ParamSpec"}


def source_files():
    return [file for package in PACKAGES for file in sorted((ROOT / package).rglob("*.py"))]


def name_of(call):
    return ast.unparse(call.func).rpartition(".")[2]


def fields_of(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


def is_for_programmers(node):
    """Docstrings, types, lists of names, patterns, and the errors that only a fault in Wordlab can raise."""
    if isinstance(node, ast.Expr):
        return isinstance(node.value, ast.Constant)
    if isinstance(node, ast.Assign):
        return ast.unparse(node.targets[0]) == "__all__"
    return isinstance(node, ast.Assert) or (isinstance(node, ast.Call) and name_of(node) in FOR_PROGRAMMERS)


def is_command(node):
    decorators = map(ast.unparse, getattr(node, "decorator_list", []))
    return any(decorator.startswith(("click.command", "click.group")) for decorator in decorators)


def unmarked(file):
    source = file.read_text("utf-8")
    lines = source.splitlines()
    if any(line.startswith(EXEMPT) for line in lines):
        return

    def search(node):
        if is_for_programmers(node):
            return
        is_english = isinstance(node, ast.Constant) and isinstance(node.value, str) and ENGLISH.search(node.value)
        if is_english and not any(EXEMPT in line for line in lines[node.lineno - 1 : node.end_lineno]):
            yield node.lineno, f"unmarked: {node.value[:70]!r}"
        if is_command(node) and ast.get_docstring(node):
            yield node.lineno, "click would show this docstring: give it as help=tr(...)"
        skipped = [getattr(node, "annotation", None), getattr(node, "returns", None)]
        if isinstance(node, ast.Call):
            skipped += node.args[: TEXTS_TAKEN.get(name_of(node), 0)]
        for child in ast.iter_child_nodes(node):
            if child not in skipped:
                yield from search(child)

    yield from search(ast.parse(source))


def made_on_import(file):
    """Such a sentence would be in the server's language for every browser. A command has only one reader."""

    def search(node):
        if isinstance(node, ast.Call) and name_of(node) in ("tr", "plural"):
            yield node.lineno, "translated on import: keep a Template, and call it where it is shown"
        is_function = isinstance(node, ast.FunctionDef | ast.Lambda)
        for child in [*getattr(node, "decorator_list", []), node.args] if is_function else ast.iter_child_nodes(node):
            yield from search(child)

    if file.parent.name != "cli":
        yield from search(ast.parse(file.read_text("utf-8")))


def named_templates():
    """By code, the names of each one's values."""
    found = {}
    for file in (file for file in source_files() if file.name == "messages.py"):
        for owner in (node for node in ast.parse(file.read_text("utf-8")).body if isinstance(node, ast.ClassDef)):
            for line in owner.body:
                if isinstance(line, ast.Assign) and isinstance(line.value, ast.Call):
                    code = f"{owner.name}.{line.targets[0].id}"
                    assert code not in found, f"two templates have the code {code}"
                    found[code] = wanted_by(line.value)
    return found


def wanted_by(call):
    texts = [text.value for text in call.args]
    return set().union(*map(fields_of, texts)) | ({"count"} if len(texts) == 2 else set())


def wrong_values(file, named):
    for call in (node for node in ast.walk(ast.parse(file.read_text("utf-8"))) if isinstance(node, ast.Call)):
        given = {keyword.arg for keyword in call.keywords}
        if name_of(call) in TEXTS_TAKEN and file.name != "language.py":
            if not all(isinstance(text, ast.Constant) for text in call.args):
                yield call.lineno, "a template must be written out, or Babel cannot find it"
                continue
            wanted = wanted_by(call)
            if not all(name.isidentifier() for name in wanted):
                yield call.lineno, "each value needs a plain name"
            if name_of(call) == "Template":
                continue
        elif (wanted := named.get(ast.unparse(call.func))) is None:
            continue
        if None not in given and given != wanted:
            yield call.lineno, f"it has the values {sorted(wanted)}, but is given {sorted(given)}"


if __name__ == "__main__":
    templates = named_templates()
    for path in map(Path, sys.argv[1:]):
        for file in sorted(path.rglob("*.py")) if path.is_dir() else [path]:
            for number, fault in [*unmarked(file), *made_on_import(file), *wrong_values(file, templates)]:
                print(f"{file}:{number}: {fault}")
