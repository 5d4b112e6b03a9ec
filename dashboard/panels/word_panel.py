"""One word in every run: where it occurs, its neighbours, and its place on the maps."""

from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial

import streamlit as st

from corpora.errors import WordlabError
from dashboard import selection, widgets
from dashboard.frame import guarded
from wordlab.display import findings, markup, word_maps
from wordlab.storage.run import Run
from wordlab.studies.groups import Group
from wordlab.studies.maps import MATRICES, Atlas, Map, stand_ins
from wordlab.studies.neighbour_lists import NeighbourList, as_rows, neighbour_lists
from wordlab.studies.texts import on_different_texts
from wordlab.studies.wording import first_few
from wordlab.training.loop import SNAPSHOT_TIMES

MAP_SIZES = {1: (880, 460), 2: (430, 400), 3: (285, 330), 4: (210, 300)}  # by maps in a row, on a 1280 px screen
WORDS_NAMED = 20  # of those that a map lacks
BY_ID = {Run: lambda run: str(run.folder)}


@st.cache_resource(max_entries=16, hash_funcs=BY_ID, show_spinner=False)  # type: ignore[arg-type]
def atlas_of(runs: list[Run]) -> Atlas:
    return Atlas(runs)


@st.cache_resource(show_spinner=False)
def background() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(1)


@st.cache_resource(max_entries=64, hash_funcs=BY_ID, show_spinner=False)  # type: ignore[arg-type]
def tsne_of(runs: list[Run], words: list[str], matrix: str, snapshot: int | None) -> Future[list[Map]]:
    return background().submit(atlas_of(runs).tsne, words, matrix, snapshot)


@st.fragment
@guarded()
def word_panel(groups: list[Group]) -> None:
    selection.refreshed([run for group in groups for run in group.runs])  # starts the page again if one is gone
    atlas = atlas_of([group.first for group in groups])
    with (controls := widgets.section("Neighbours")):
        typed = st.text_input(
            "Word", key="word", bind="query-params", placeholder=atlas.default_word, icon=":material/search:",
            width=240, label_visibility="collapsed",
        )  # fmt: skip
    asked = typed.strip() or atlas.default_word
    word = next((found for group in groups for found in group.first.vectors.spellings(asked)), asked)
    st.session_state["focus"]["word"] = word
    lists = neighbour_lists(groups, asked)
    with controls:
        widgets.data_button("neighbours", lambda: as_rows(lists))
    for column in widgets.grid(findings.neighbour_columns(lists)):
        st.html(column)

    notes = []
    if any(each.entries for each in lists):
        notes = [f"The words nearest to “{word}”, by cosine similarity.", *findings.neighbour_notes(lists)]
    if any(len(group.first.vectors) != len(atlas.shared) for group in groups):
        notes.append(f"The runs share {len(atlas.shared):,} words, and the maps show only such words.")
    st.html(markup.tag("div", "", markup.quiet(" ".join(notes)), *examples(atlas.runs, word)))
    maps(lists, atlas, word)


def examples(runs: list[Run], word: str) -> list[markup.Html]:
    """From the first text that has the word."""
    for run in runs:
        if run.kind.has_corpus and word in run.vectors:
            with suppress(WordlabError):  # the vectors are of use without their corpus
                found = run.open_corpus().original.quotations(word)  # not kept open, so that Delete can free it
                lines = [markup.quotation(each.before, each.word, each.after) for each in found]
                return [markup.quiet(f"In {run.corpus.name}:"), *lines] if on_different_texts(runs) else lines
    return []


def maps(lists: list[NeighbourList], atlas: Atlas, word: str) -> None:
    with (controls := widgets.section("Maps")):
        method = widgets.choice("Method", ["PCA", "t-SNE"], "method of map")
        with st.popover("Words and vectors"):
            typed = st.text_area(
                "Words to map", key="map words", placeholder="Leave empty, or list your own", width=340
            )
            matrix = widgets.choice("Vectors", {name: name.capitalize() for name in MATRICES}, "side")
            st.caption("A trained word has an input vector, and an output vector that predicts it.", width=340)
    own_words, unknown = atlas.spelled(widgets.split_list(typed))
    words = own_words or atlas.default_words
    above_slider = st.container()
    snapshot = snapshot_slider() if any(run.kind.has_training for run in atlas.runs) else None

    if method == "PCA":
        extra = [word]
        if not own_words and word not in words:
            extra += [neighbour for each in lists for neighbour in each.words]
        found = atlas.pca(words, matrix, snapshot, extra)
    elif (job := tsne_of(atlas.runs, words, matrix, snapshot)).done():
        found = job.result()
    else:
        with above_slider:
            await_tsne(job)
        return

    with controls:
        widgets.data_button("maps", lambda: map_rows(lists, found))
    drawn = word_maps.side_by_side(lists, found, word, MAP_SIZES[widgets.per_row(len(lists))])
    with above_slider:
        for near, chart, shown in widgets.grid(list(zip(lists, drawn, found, strict=True))):
            caption = "; ".join([shown.caption, *stand_ins(near.group, matrix, snapshot)])
            st.html(markup.tag("div", "", markup.name(near.group), markup.quiet(caption)))
            key = f"map {near.group.first.id} {word}"  # a new word clears the chart's memory of the last click
            widgets.draw(chart, key=key, on_select=partial(pick, key))
        mapped = set(found[0].words)
        notes = ["Click a point to pick its word."]
        if unknown:
            notes.append(f"Not in every run: {first_few(unknown, WORDS_NAMED)}.")
        if unrecorded := [each for each in own_words if each not in mapped]:
            notes.append(f"Too rare for the snapshots: {first_few(unrecorded, WORDS_NAMED)}.")
        if any(each.entries for each in lists) and word not in mapped:
            notes.append(f"“{word}” is not among the mapped words.")
        widgets.caption(*notes)


def snapshot_slider() -> int | None:
    """Which snapshot to show, or None for the finished vectors."""
    times = [f"{share:.0%}" for share in SNAPSHOT_TIMES]
    hint = "Move it left to see the words on their way from random starting points."
    moment = st.select_slider("Training done", [*times, "100%"], "100%", help=hint)
    return times.index(moment) if moment in times else None


def map_rows(lists: list[NeighbourList], found: list[Map]) -> list[dict]:
    rows = []
    for near, shown in zip(lists, found, strict=True):
        for word, (x, y) in zip(shown.words, shown.points.tolist(), strict=True):
            rows.append({"run": near.group.label, "seed": near.group.first.seed, "word": word, "x": x, "y": y})
    return rows


@st.fragment(run_every=0.2)
def await_tsne(job: Future[list[Map]]) -> None:
    if job.done():
        st.rerun()
    st.container(height=380, border=False).html(markup.note("Laying out t-SNE…"))


def pick(key: str) -> None:
    for point in st.session_state[key]["selection"]["picked"]:
        st.session_state["word"] = point["word"]
