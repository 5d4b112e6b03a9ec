"""A run's map, with its clusters on one side and a card on the other."""

from typing import Any

import streamlit as st

from corpora.errors import WordlabError
from corpora.language import tr
from corpora.wording import one_of
from dashboard.explore.card import card_panel, cells, look_at, row_styles, word_buttons
from dashboard.shared import saving, selection, widgets
from dashboard.shared.chosen_runs import inputs_toggle
from dashboard.shared.frame import guarded
from dashboard.shared.job_panel import job_bar, job_panel
from dashboard.shared.recutting import offer_to_keep_whole
from dashboard.shared.speaking import cached, fragment
from dashboard.shared.state import choices, event_of, fields, tab
from dashboard.shared.state.fields import Slot, slot
from wordlab import api
from wordlab.draw import charts, markup
from wordlab.features.explore.entry import start_maps
from wordlab.features.explore.map_figure import Screen, figure_name, live_chart, map_figure
from wordlab.features.explore.map_focus import Camera, MapView, found_and_missing
from wordlab.features.explore.map_layout import MOST_MAPPED, USUALLY_MAPPED, WordMap
from wordlab.features.explore.map_plane import name_lines
from wordlab.features.explore.map_tables import cluster_colours
from wordlab.features.explore.word_card import WordCard, word_card
from wordlab.groups.repeats import repeats_of
from wordlab.maths.arithmetic import split_at_commas
from wordlab.storage.run import Run

BAR_WIDTH = 300  # pixels, which leave room for the summary beside it


@st.cache_resource(max_entries=8, hash_funcs={Run: lambda run: str(run.folder)}, show_spinner=False)
def jobs_of(run: Run, most_words: int | None) -> list[api.Job[WordMap]]:
    """All tabs share them, and they go on through a reload."""
    return start_maps(run, most_words)


def has_rare_words(run: Run) -> bool:
    """Whether it is for their rarity that its map leaves words out."""
    return len(run.vectors.trusted_words) < min(len(run.vectors), USUALLY_MAPPED)


def best_map(run: Run) -> WordMap | None:
    """The whole map. Until there is one, this shows its progress, and gives the small map if that is there."""
    most_words = MOST_MAPPED if choices().explore.rare_words and has_rare_words(run) else None
    jobs, title = jobs_of(run, most_words), tr("Laying out the map")
    if jobs[0].value is None:
        with st.container(width=BAR_WIDTH):
            if jobs[0].is_running:
                job_bar([job for job in jobs if job.is_running] or jobs, title, "map")
            else:
                job_panel(jobs[0], title, "map", lambda: jobs_of.clear(run, most_words))
    return next((job.value for job in jobs if job.value), None)


@cached(max_entries=32, hash_funcs={Run: lambda run: str(run.folder)})
def card_of(run: Run, repeats: list[Run], typed: str, rare_words: bool, include_inputs: bool) -> WordCard:
    return word_card(run, repeats, typed, rare_words, include_inputs)


@fragment()
@guarded()
def map_panel(run: Run, stored: list[Run]) -> None:
    repeats = repeats_of(run, stored)
    selection.refreshed([run, *repeats])  # starts the page again if one is gone
    top = st.container(horizontal=True, vertical_alignment="center", wrap=False, key="map-top")
    with top:
        summary = st.empty()
        if shown := best_map(run):
            summary.html(markup.tag("div", "wl-summary", shown.finding, markup.quiet(shown.contents)))
        if run.vectors.least_trusted > 1:
            why = tr("Show rare words too. Their vectors are less reliable.")
            fields.toggle(tr("Rare words"), slot(choices().explore, "rare_words"), help=why)
    if shown is None:  # an empty chart makes the browser fetch its chart library meanwhile
        widgets.draw(charts.chart([{"x": 0}], 1, mark={"type": "text"}, view={"stroke": None}))
        return

    with st.container(key="map-grid"):
        clusters = st.container(key="map-clusters")
        picture = st.container(key="map-picture", height="stretch")
        side = st.container(key="map-side")
    with side:
        view = search(shown, repeats)
    sight = f"{run.id} {len(shown)} {view.subject}"
    flight, looking = f"{sight} {tab().flights}", Camera(*choices().explore.cameras.get(sight, view.camera))
    with picture:
        chart = live_chart(view, flight, looking)
        report = widgets.draw(chart, key="map", height="stretch", on_select=lambda: follow_click(run))
    screen = on_screen(looking, flight, report["selection"].get("seen"))
    if screen and screen.camera != looking:
        choices().explore.cameras = {sight: screen.camera}
        tab().save()
    with side:
        card_panel(view, stored)
    with clusters:
        cluster_list(view)
    with top:
        st.button(tr("Whole map"), type="tertiary", icon=":material/zoom_out_map:", on_click=look_at)
        saving.save_menu(figure_name(view), lambda: map_figure(view, screen))


def search(shown: WordMap, repeats: list[Run]) -> MapView:
    """The word box, and what it or the list of clusters asks to see."""
    address = tab().address
    typed = fields.text(
        tr("Word"), Slot("find", address.find, look_at), placeholder=tr("Type a word, or a − b + c"),
        icon=":material/search:", label_visibility="collapsed",
    )  # fmt: skip
    tab().write_address()
    if not typed.strip():
        return MapView(shown, cluster=shown.cluster_led_by(address.cluster))
    try:
        return view_of(shown, repeats, typed.strip())
    except WordlabError as error:
        st.html(markup.problem(error.message))
        with guarded():
            offer_to_keep_whole([shown.run], typed.strip())
        return MapView(shown)


def view_of(shown: WordMap, repeats: list[Run], typed: str) -> MapView:
    vectors = shown.run.vectors
    items = split_at_commas(typed, vectors.knows)
    if len(items) < 2:
        include_inputs = vectors.read(typed).is_arithmetic and inputs_toggle()
        return MapView(shown, card_of(shown.run, repeats, typed, choices().explore.rare_words, include_inputs))
    found, missing = found_and_missing(vectors, items)
    if missing:
        st.html(markup.problem(tr("There is no vector for {words}.", words=one_of([f"“{word}”" for word in missing]))))
    return MapView(shown, listed=found)


def follow_click(run: Run) -> None:
    """The chart reports its last click again whenever it reports anything."""
    for click in event_of("map")["selection"].get("picked") or []:
        if click["time"] != tab().last_click and 0 <= click["row"] < len(run.vectors):
            tab().last_click = click["time"]
            word = run.vectors.words[int(click["row"])]
            if click["is_name"]:
                look_at(cluster=word)
            else:
                look_at(word)


def on_screen(looking: Camera, flight: str, reports: list[dict[str, Any]] | None) -> Screen | None:
    """What the browser shows. Its last report holds only until the next flight."""
    if not reports:
        return None
    seen = reports[0]
    camera = Camera(seen["x"], seen["y"], seen["reach"]) if seen["flight"] == flight else looking
    return Screen(camera, round(seen["width"]), seen["height"])


def cluster_list(view: MapView) -> None:
    titles = {}
    for cluster in view.map.clusters:
        upper, lower = name_lines(cluster)
        titles[cluster.words[0]] = cells(upper or cluster.name, lower, f"{len(cluster.words):,}")
    styles = [f"--colour:{colour}" for colour in cluster_colours(view.map)]
    if view.cluster is not None:
        styles[view.cluster] += ";background:#8883"
    row_styles("clusters", styles)
    label = tr("Clusters (clearest first)")
    word_buttons(label, "clusters", titles, lambda word: look_at(cluster=word), "visible")
