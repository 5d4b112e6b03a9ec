"""Planning a run that starts from another: finding the parent, and the settings that follow from it."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from backends.ngrams import Lengths
from backends.settings import PIECE_COPIES, Settings, check_memory
from corpora.encoded.corpus import Corpus
from corpora.errors import WordlabError
from corpora.language import in_english
from corpora.options import TextOptions
from wordlab.jobs.messages import Starts
from wordlab.storage.manifest import StartFacts, Status
from wordlab.storage.messages import Runs
from wordlab.storage.run import Run
from wordlab.storage.store import Store
from wordlab.storage.vector_files import OUTPUT_FILE, VECTOR_FILES
from wordlab.training.start import as_spelled_in

UNION_COPIES = 4  # of the parent's matrix, while its words join the child's: inputs and outputs, picked and joined
LEAST_OF_TEXT = 0.02  # of its tokens; numbers and stray names, which any two languages share, make up less
LEAST_OF_START = 0.25  # of its words, for a short list such as a field's terms


@dataclass(frozen=True)
class StartFiles:
    """What a new run keeps of its parent, so that it never needs the parent again."""

    facts: StartFacts
    files: tuple[Path, ...]

    @classmethod
    def of_parent(cls, parent: Run, settings: Settings) -> "StartFiles":
        with_outputs = outputs_carry_over(parent, settings)
        names = [*VECTOR_FILES, OUTPUT_FILE] if with_outputs else VECTOR_FILES
        facts = StartFacts(
            id=parent.id,
            label=str(in_english(label_of(parent))),
            corpus=parent.corpus.name,
            fingerprint=parent.corpus.fingerprint,
            vocabulary=len(parent.vectors),
            imported=not parent.kind.has_corpus,
            subwords=parent.vectors.ngrams is not None,
            outputs=with_outputs,
        )
        return cls(facts, tuple(parent.folder / name for name in names if (parent.folder / name).exists()))

    @classmethod
    def of_sibling(cls, run: Run) -> "StartFiles | None":
        """Those that this run started from, if any."""
        return cls(run.start, tuple(run.start_folder.glob("*"))) if run.start else None


def find_parent(reference: Any) -> Run:
    """A finished run, given itself or its id, name or start of an id."""
    if isinstance(reference, Run):
        store, run_id = Store.holding(reference), reference.id
    else:
        store = Store.default()
        try:
            run_id = store.resolve(str(reference))
        except WordlabError as error:
            if reference == "glove" or os.path.isfile(str(reference)):  # noqa: PTH113  # Path's raises on a long name
                raise WordlabError(Starts.NOT_A_RUN(reference=reference)) from error
            raise
    parent = store.get(run_id)
    if parent.status != Status.DONE:
        raise WordlabError(Starts.NO_VECTORS(run=parent.id, status=parent.status.title_shown))
    return parent


def label_of(parent: Run) -> str:
    return parent.name or (Runs.UNNAMED(run=parent.id) if parent.kind.has_corpus else parent.title)


def following(parent: Run, given: dict[str, Any], usual_dim: int) -> dict[str, Any]:
    """The given settings, with those that the parent decides. A transformer's vectors are reduced to `dim`."""
    name, vectors = label_of(parent), parent.vectors
    dim = given.get("dim", min(usual_dim, vectors.dim) if parent.is_pretrained else vectors.dim)
    if dim > vectors.dim or (dim < vectors.dim and not parent.is_pretrained):
        raise WordlabError(Starts.OTHER_DIM(given=given["dim"], start=name, dim=vectors.dim))
    given = given | {"start": parent.id, "dim": dim}
    if not given.get("subwords", vectors.ngrams is not None or given.get("ngrams") is not None):
        return given
    if vectors.ngrams is None:
        raise WordlabError(Starts.NO_SUBWORDS(start=name))
    lengths = vectors.ngrams.index.lengths
    if given.get("ngrams") is not None and Lengths.read(str(given["ngrams"])) != lengths:
        raise WordlabError(Starts.OTHER_NGRAMS(given=given["ngrams"], start=name, lengths=lengths))
    return given | {"subwords": True, "ngrams": str(lengths)}


def check_start(parent: Run, corpus: Corpus) -> None:
    name, vectors = label_of(parent), parent.vectors
    if parent.corpus.options:
        theirs, ours = unit_of(parent.corpus.options), unit_of(TextOptions(**corpus.options))
        if theirs != ours:
            raise WordlabError(Starts.OTHER_TOKENS(start=name, theirs=theirs, corpus=corpus.name, ours=ours))
    check_shared_words(parent, corpus)
    needed = UNION_COPIES * vectors.matrix.nbytes
    if vectors.ngrams:
        needed += (1 + PIECE_COPIES) * vectors.ngrams.matrix.nbytes  # as they came, and in the child's table
    check_memory(needed, Starts.TOO_LARGE(words=len(vectors), start=name))


def check_shared_words(parent: Run, corpus: Corpus) -> None:
    """A start is of use if it covers some of the text, or if it is small and the text has much of it."""
    name, vectors = label_of(parent), parent.vectors
    rows = [row for row, word in enumerate(as_spelled_in(vectors, corpus.words)) if word in vectors]
    if not rows:
        raise WordlabError(Starts.NO_WORDS(start=name, corpus=corpus.name))
    of_text, of_start = corpus.counts[rows].sum() / corpus.counts.sum(), len(rows) / len(vectors)
    if of_text < LEAST_OF_TEXT and of_start < LEAST_OF_START:
        raise WordlabError(
            Starts.FEW_WORDS(
                start=name,
                shared=len(rows),
                words=len(corpus.words),
                corpus=corpus.name,
                example=corpus.words[rows[0]],
                share=of_text,
            )
        )


def unit_of(options: TextOptions) -> str:
    """What a token is. Otherwise `movi` and `movies` would be two words, of which only one has learned."""
    if options.tokens == "characters":
        return Starts.CHARACTERS()
    return Starts.STEMS(language=options.stem.title()) if options.stem else Starts.WHOLE_WORDS()


def outputs_carry_over(parent: Run, settings: Settings) -> bool:
    """Only for the same model. A tree's outputs are its nodes, and another text has another tree."""
    if not parent.kind.has_training or settings.objective == "hierarchical":
        return False
    return (parent.training.architecture, parent.training.objective) == (settings.architecture, settings.objective)
