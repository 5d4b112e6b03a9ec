"""One word in every run: where it occurs, its neighbours, and its place on the maps."""

from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial

import streamlit as st

from corpora.corpus import Corpus
from corpora.errors import WordlabError
from dashboard import selection, widgets
from dashboard.frame import guarded
from wordlab.display import markup, word_maps
from wordlab.storage.run import Run
from wordlab.studies.groups import Group
from wordlab.studies.maps import SIDES, Atlas, Map, has_outputs
from wordlab.training.loop import SNAPSHOT_TIMES

MAP_SIZES = {1: (880, 460), 2: (430, 400), 3: (285, 330), 4: (210, 300)}  # by maps in a row, on a 1280 px screen
BY_ID = {Run: lambda run: str(run.folder)}


@st.cache_resource(max_entries=16, hash_funcs=BY_ID, show_spinner=False)  # type: ignore[arg-type]
def atlas_of(runs: list[Run]) -> Atlas:
    return Atlas(runs)


@st.cache_resource(max_entries=4, ttl=600, hash_funcs=BY_ID, show_spinner=False)  # type: ignore[arg-type]
def corpus_of(run: Run) -> Corpus:
    return run.open_corpus()


@st.cache_resource(show_spinner=False)
def background() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(1)


@st.cache_resource(max_entries=64, hash_funcs=BY_ID, show_spinner=False)  # type: ignore[arg-type]
def tsne_of(runs: list[Run], words: list[str], side: str, snapshot: int | None) -> Future[list[Map]]:
    return background().submit(atlas_of(runs).tsne, words, side, snapshot)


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
    columns, neighbours = markup.neighbour_columns(groups, asked)
    with controls:
        widgets.data_button("neighbours", lambda: neighbours)
    for column in widgets.grid(columns):
        st.html(column)

    notes = [f"The words nearest to “{word}”, by cosine similarity."] * bool(neighbours)
    notes += ["A dot marks those that every run has."] * (len(groups) > 1 and bool(neighbours))
    if any(len(group.first.vectors) != len(atlas.shared) for group in groups):
        notes.append(f"The runs share {len(atlas.shared):,} words, and the maps show only such words.")
    st.html(markup.tag("div", "", markup.quiet(" ".join(notes)), *examples(groups, word)))
    maps(groups, atlas, word, neighbours)


def examples(groups: list[Group], word: str) -> list[markup.Html]:
    for run in (group.first for group in groups if group.first.kind != "imported" and word in group.first.vectors):
        with suppress(WordlabError):  # the vectors are of use without their corpus
            return [
                markup.example(before, word, after)
                for before, after in corpus_of(run).examples(run.vectors.index[word])
            ]
    return []


def maps(groups: list[Group], atlas: Atlas, word: str, neighbours: list[dict]) -> None:
    with (controls := widgets.section("Maps")):
        method = widgets.choice("Method", ["PCA", "t-SNE"], "method of map")
        with st.popover("Words and vectors"):
            typed = st.text_area(
                "Words to map", key="map words", placeholder="Common words, unless you list your own", width=340
            )
            side = widgets.choice("Vectors", {name: name.capitalize() for name in SIDES}, "side")
            st.caption("Each word has an input vector, and an output vector that is used to predict it.", width=340)
    words, unknown = atlas.spelled(widgets.split_list(typed))
    shown_at, snapshot = st.container(), None
    if any(run.kind == "trained" for run in atlas.runs):
        times = [*(f"{share:.0%}" for share in SNAPSHOT_TIMES), "100%"]
        moment = st.select_slider(
            "Training done",
            times,
            "100%",
            help="Move it left to see the words on their way from random starting points.",
        )
        snapshot = None if moment == "100%" else times.index(moment)

    if method == "PCA":
        extra = [word] + [row["word"] for row in neighbours] * (not words and word not in atlas.default_words)
        found = atlas.pca(words or atlas.default_words, side, snapshot, extra)
    elif (job := tsne_of(atlas.runs, words or atlas.default_words, side, snapshot)).done():
        found = job.result()
    else:
        with shown_at:
            await_tsne(job)
        return

    drawn = word_maps.side_by_side(groups, found, word, neighbours, MAP_SIZES[widgets.per_row(len(groups))])
    rows = [
        {"run": g.label, "word": w, "x": x, "y": y}
        for g, m in zip(groups, found, strict=True)
        for w, (x, y) in zip(m.words, m.points.tolist(), strict=True)
    ]
    with controls:
        widgets.data_button("maps", lambda: rows)
    with shown_at:
        for group, chart, each in widgets.grid(list(zip(groups, drawn, found, strict=True))):
            inputs_only = "; input vectors" * (side != "input" and not has_outputs(group.first))
            seed = f"; seed {group.first.seed}" * (len(group.runs) > 1)
            st.html(markup.tag("div", "", markup.name(group), markup.quiet(each.caption + inputs_only + seed)))
            key = f"map {group.first.id} {word}"  # a new word clears the chart's memory of the last click
            widgets.draw(chart, key=key, on_select=partial(pick, key))
        widgets.caption(
            "Click a point to pick its word.",
            f"Not in every run: {', '.join(unknown[:20])}." * bool(unknown),
            f"“{word}” is not among the mapped words." * (bool(neighbours) and word not in found[0].words),
        )


@st.fragment(run_every=0.2)
def await_tsne(job: Future[list[Map]]) -> None:
    if job.done():
        st.rerun()
    st.container(height=380, border=False).html(markup.note("Laying out t-SNE…"))


def pick(key: str) -> None:
    for point in st.session_state[key]["selection"]["picked"]:
        st.session_state["word"] = point["word"]
