"""A paragraph for a paper's methods section: the text, its counts, the settings, the seeds and the versions."""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from backends.names import title_of
from backends.table import BACKENDS, PLAINEST
from corpora.encoded.corpus import Corpus
from corpora.errors import WordlabError
from corpora.language import Message, Template, plural, tr
from corpora.layout import Layout
from corpora.options import TextOptions, options_of
from corpora.wording import listed, paragraph, with_commas
from corpora.words.spelling import HAN
from wordlab.groups.groups import Group, machines, name_seeds, seed_matters
from wordlab.groups.labels import as_text, phrase
from wordlab.storage.manifest import CorpusFacts, StartFacts, Status, to_stored
from wordlab.storage.run import Run

# Settings that are not in the list of the rest.
TOLD_APART = "backend", "method", "seed", "architecture", "objective", "subwords", "start", "resample"
OBJECTIVES = {
    "negative": Template("negative sampling"),
    "hierarchical": Template("hierarchical softmax"),
    "softmax": Template("full softmax"),
}
COUNT_METHODS = {
    "lsa": Template("latent semantic analysis of TF-IDF weights (Deerwester et al. 1990)"),
    "lda": Template("latent Dirichlet allocation (Blei, Ng and Jordan 2003)"),
    "ppmi": Template("positive pointwise mutual information and a truncated SVD (Levy and Goldberg 2014)"),
}


def methods_paragraph(groups: list[Group], *analysis: str) -> str:
    """`analysis` holds the caller's own sentences, on what it did with the vectors."""
    runs = [run for group in groups for run in group.runs]
    by_corpus: dict[CorpusFacts, list[Group]] = {}
    for group in groups:
        by_corpus.setdefault(group.first.corpus, []).append(group)
    sentences = []
    for corpus, members in by_corpus.items():
        if members[0].first.kind.has_corpus:
            sentences.append(text_sentence(corpus))
            with suppress(WordlabError):  # vectors are of use without their corpus
                sentences += cutting_sentences(members[0].first.open_corpus())
            sentences += model_sentences(members)
        else:
            sentences.append(import_sentence(members[0].first))
    return paragraph(*sentences, *analysis, versions_sentence(runs))


def text_sentence(corpus: CorpusFacts) -> str:
    """For a corpus that is at hand, pass `CorpusFacts.of(corpus)`."""
    chosen, usual = corpus.text_choices, to_stored(TextOptions())
    unusual = [phrase(name, value) for name, value in chosen.items() if name != "min_count" and value != usual[name]]
    size = tr(
        "The text “{name}” (fingerprint {fingerprint}) has {tokens:,} tokens. With a minimum count of {least:,}, its "
        "vocabulary has {words:,} words.",
        name=corpus.name, fingerprint=corpus.fingerprint, tokens=corpus.tokens or 0, least=chosen["min_count"],
        words=corpus.vocabulary,
    )  # fmt: skip
    if unusual:
        return paragraph(size, tr("It was read with these text options: {options}.", options=listed(unusual)))
    return paragraph(size, tr("It was read with the default text options."))


def cutting_sentences(corpus: Corpus) -> list[Message]:
    """What cut the text into tokens. The first stores did not record it."""
    if not corpus.original.is_as_written:
        return []
    sentences = list(dict.fromkeys(cutter_of(corpus, layout) for layout in corpus.original.layouts))
    if corpus.learned:
        sentences.append(
            plural(
                "{count} word that is not in jieba's dictionary was learned from the text first.",
                "{count:,} words that are not in jieba's dictionary were learned from the text first.",
                count=len(corpus.learned),
            )
        )
    return sentences


def cutter_of(corpus: Corpus, layout: Layout) -> Message:
    if corpus.options["tokens"] == "characters":
        return tr("Each character was a token.")
    if corpus.options["tokens"] == "whitespace" or layout.already_split:
        return tr("The text was cut into words at its own spaces.")
    if layout.analysed_by:
        return tr("{name} cut the text into words, and gave each its dictionary form.", name=layout.analysed_by)
    if layout.may_be_chinese and re.search(f"[{HAN}]", "".join(corpus.words)):
        return tr("Chinese was cut into words by the segmenter jieba (the package rjieba), and other text by ICU.")
    return tr("ICU cut the text into words at Unicode's word boundaries.")


def import_sentence(run: Run) -> str:
    return tr(
        "The vectors “{name}” ({words:,} words, {dim} dimensions, fingerprint {fingerprint}) were imported.",
        name=run.corpus.name, words=run.corpus.vocabulary, dim=run.config.dim, fingerprint=run.corpus.fingerprint,
    )  # fmt: skip


def model_sentences(groups: list[Group]) -> list[str]:
    """Each set of settings is described once, with all the back ends that used it."""
    by_model: dict[str, list[Group]] = {}
    for group in groups:
        by_model.setdefault(model_of(group.first), []).append(group)
    sentences = []
    for model, members in by_model.items():
        sentences += [model, tr("The runs were: {runs}.", runs=listed([runs_of(group) for group in members]))]
        sentences += filter(None, map(unfinished_in, members))
    return sentences


def model_of(run: Run) -> str:
    options = options_of(type(run.config))
    settings = with_commas(f"{options[name].label} = {as_text(value)}" for name, value in settings_used(run).items())
    if revision := run.environment.get("revision"):
        settings = with_commas([settings, tr("Revision = {revision}", revision=revision)])
    if run.is_pretrained:
        return tr(
            "Vectors were taken from the last layer of a pretrained transformer, for each word alone and in a sample "
            "of the text's sentences (Bommasani, Davis and Cardie 2020). The settings were: {settings}.",
            settings=settings,
        )
    if not run.kind.has_training:
        method = COUNT_METHODS[run.backend]()
        return tr("Vectors were made by {method}. The settings were: {settings}.", method=method, settings=settings)
    sentences = [
        tr(
            "{model} with {objective} (word2vec; Mikolov et al. 2013) was trained. The settings were: {settings}.",
            model=title_of(run.training.architecture), objective=OBJECTIVES[run.training.objective](),
            settings=settings,
        )
    ]  # fmt: skip
    if run.training.subwords:
        sentences.append(tr("Words were built from subwords (Bojanowski et al. 2017)."))
    if run.start:
        sentences.append(start_sentence(run.start))
    if run.is_resample:
        sentences.append(
            tr(
                "Each run was trained on a bootstrap resample of the documents, drawn with replacement (Antoniak and "
                "Mimno 2018). All runs used the vocabulary of the whole text."
            )
        )
    return paragraph(*sentences)


def start_sentence(start: StartFacts) -> Message:
    facts = {"name": start.corpus, "words": start.vocabulary, "fingerprint": start.fingerprint}
    if start.imported:
        return tr(
            "It started from the imported vectors “{name}” ({words:,} words, fingerprint {fingerprint}).", **facts
        )
    return tr(
        "It started from the vectors of run {run} on “{name}” ({words:,} words, fingerprint {fingerprint}).",
        run=start.id, **facts,
    )  # fmt: skip


def settings_used(run: Run) -> dict[str, Any]:
    used = {name: value for name, value in run.settings.items() if name not in TOLD_APART and value is not None}
    if run.kind.has_training and run.training.objective != "negative":
        del used["negative"]
    return used


def runs_of(group: Group) -> str:
    """NumPy (seeds 1, 2 and 3)."""
    title = group.first.title
    return tr("{name} ({detail})", name=title, detail=name_seeds(group.runs)) if seed_matters(group.first) else title


def unfinished_in(group: Group) -> str:
    runs = [run for run in group.runs if run.status != Status.DONE]
    endings = listed([tr("{name} ({detail})", name=name_seeds([run]), detail=run.status.title_shown) for run in runs])
    return tr("These runs of {title} gave no vectors: {runs}.", title=group.first.title, runs=endings) if runs else ""


def versions_sentence(runs: Iterable[Run]) -> str:
    runs = list(runs)
    versions = [f"{name} {number}" for run in runs for name, number in versions_used(run).items()]
    if not versions:
        return ""
    return tr(
        "The software was {software}, on {machines}.",
        software=listed(list(dict.fromkeys(versions))),
        machines=listed(machines(runs)),
    )


def versions_used(run: Run) -> dict[str, str]:
    """A run records every back end's library, whether it used it or not."""
    name = "torch" if run.is_pretrained else run.backend
    own = BACKENDS.get(name, BACKENDS[PLAINEST])  # a count method needs what the plainest back end needs
    unused = {backend.library for backend in BACKENDS.values()} - {own.library, *own.runs_on}
    return {name: number for name, number in run.environment.get("versions", {}).items() if name not in unused}
