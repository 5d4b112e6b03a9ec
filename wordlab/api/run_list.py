"""Several runs, as the Python interface returns them."""

from wordlab import notebook
from wordlab.storage.run import Run
from wordlab.studies.groups import caveats
from wordlab.studies.labels import as_text, labels
from wordlab.studies.wording import counted


class Runs(list[Run]):
    """A list that a notebook shows as a table."""

    def _repr_html_(self) -> str:
        rows = []
        for run, label in zip(self, labels(self, name_corpus=False), strict=True):
            loss = "" if run.final_loss is None else f"{run.final_loss:.4f}"
            seconds = f"{run.train_seconds:.2f}" if run.train_seconds else ""
            rows.append((run.id, run.name or label, as_text(run.seed), run.corpus.name, run.status, loss, seconds))
        headers = "Run", "Label", "Seed", "Corpus", "Status", "Loss", "Seconds"
        return notebook.table(counted(len(self), "run"), headers, rows, caveats(self))
