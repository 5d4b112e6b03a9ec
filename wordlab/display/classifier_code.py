"""The lines of Python that turn a scored task into a classifier. Users' names enter only through `repr`."""

from corpora.files import File
from wordlab.display.recipes.parts import call
from wordlab.storage.run import Run


def classifier_code(run_id: str | None, table: list[File] | Run, label_column: str, text_column: str | None) -> str:
    """On a run's vectors, or without one on TF-IDF. The table is some uploads, or a run that was trained on it."""
    imports, arguments = "import wordlab", [repr(run_id)] if run_id else ["tfidf=True"]
    if isinstance(table, Run):
        if table.id != run_id:
            arguments.append(f"labels=wordlab.get({table.id!r})")
    elif len(table) == 1:
        arguments.append(f"labels={table[0].name!r}")
    else:
        imports = f"from pathlib import Path\n\n{imports}"
        arguments.append(f"labels=[Path(name) for name in {[file.name for file in table]!r}]")
    if text_column:
        arguments.append(f"column={text_column!r}")
    fitting = call("model = wordlab.classifier", *arguments, label_column=label_column)
    return f"{imports}\n\n{fitting}\nprint(model.predict(['A new text', 'Another one']))\n"
