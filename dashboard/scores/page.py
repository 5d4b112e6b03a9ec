"""Scores: which run is better?"""

import streamlit as st

from corpora.language import stored_value, tr
from corpora.wording import listed
from dashboard.scores import task as task_panel
from dashboard.shared import results, widgets
from dashboard.shared.chosen_runs import inputs_toggle, offer_seeds, page_heading, rare_words_toggle
from dashboard.shared.frame import guarded
from dashboard.shared.saving import show_figure
from dashboard.shared.speaking import fragment
from dashboard.shared.state import choices, fields
from dashboard.shared.state.fields import entry, slot
from dashboard.shared.uploads import uploaded
from wordlab.draw import markup, neighbour_columns, overview
from wordlab.features.scores import findings, word_tests
from wordlab.features.scores.advice import Advice, Lead, advise
from wordlab.features.scores.entry import download_tests
from wordlab.features.scores.scoreboard import Scoreboard
from wordlab.features.scores.task_scores import Outcome
from wordlab.features.scores.word_tests import questions_for
from wordlab.formats.questions import Questions, read_analogies, read_pairs
from wordlab.groups.groups import Group, caveats, on_pretraining
from wordlab.groups.neighbour_lists import neighbour_lists
from wordlab.maths.significance import FEWEST_SEEDS
from wordlab.storage.run import Run

EXAMPLES = ("man", "king", "woman"), ("男人", "国王", "女人")


def show() -> None:
    if (chosen := page_heading(tr("Scores"))) is None:
        return
    if not chosen.groups:
        return widgets.empty_state(tr("This page needs a finished run. Train one on Compare, or pick one on Runs."))
    st.html(overview.subject(chosen.runs))
    verdict_place = st.container()
    own_columns = task_panel.columns_of_runs(chosen.runs)
    if task_panel.has_labels(own_columns):  # whoever trained on a table likely came for its labels
        task_place, words_place = st.container(), st.container()
    else:
        words_place, task_place = st.container(), st.container()
    with task_place:
        request = task_panel.form(own_columns)
        task = task_panel.scored(chosen, request)
    own = own_tests()
    on_words = results.scored(chosen, own + questions_for(chosen.runs))
    board, advice = task.board.joined(on_words) if task else on_words, None
    if len(board.groups) > 1 and board.tests and not task_panel.is_being_scored():  # a task on its way has the say
        advice = advise(board, range(len(own) + 1 if task else len(own)))  # your own tests come first
        with verdict_place:
            verdict(advice)
            widgets.caption(*on_pretraining(chosen.runs))
            if task and task.verdict == Outcome.TFIDF_WINS:
                st.html(markup.note(tr("This verdict compares only the runs. On your task, TF-IDF beats all of them.")))
            if request and not task:
                widgets.caption(tr("Your task was not scored, so this verdict does not include it."))
    if len(board.groups) == 1:
        verdict_place.html(
            markup.note(tr("There is nothing to compare yet. Choose a run with other settings to see which is better."))
        )
    unbeaten = advice.unbeaten if advice else []
    if task and request:
        with task_place:
            task_panel.show(task, request, unbeaten)
    with words_place:
        word_scores(on_words, chosen.runs, unbeaten)
    if advice:
        head_to_head(board, advice.favourite)
    plots(board)
    widgets.caption(*(note for note in caveats(chosen.runs) if not (advice and note in on_pretraining(chosen.runs))))
    analogy_box(board.groups)


def word_scores(board: Scoreboard, runs: list[Run], unbeaten: list[str]) -> None:
    with widgets.section(tr("Scores on word pairs and analogies")):
        if board.tests:
            widgets.data_button(tr("scores"), board.rows)
    if board.tests:
        st.html(findings.score_table(board, unbeaten))
    if missing := word_tests.missing_tests(runs):
        tests = listed([each.describe() for each in missing])
        widgets.caption(tr("You can download public tests for Chinese: {tests}.", tests=tests))
        if st.button(tr("Download the Chinese tests"), icon=":material/download:"):
            with guarded(), st.spinner(tr("Downloading")):
                download_tests(runs)
                st.rerun()
    if any(map(word_tests.is_chinese, runs)):
        widgets.caption(
            tr("WordSim-297 was made by Jin and Wu (2012) and their raters. CA8 was made by Li and others (2018).")
        )


def own_tests() -> list[Questions]:
    found = []
    kinds = [
        (tr("Word pairs: two words and a rating on each line"), choices().scores.pairs, read_pairs),
        (tr("Analogies: four words on each line"), choices().scores.analogies, read_analogies),
    ]
    with st.expander(tr("Your own test files, in any language")):
        for label, uploads, read in widgets.grid(kinds):
            for file in uploaded(label, uploads, max_upload_size=50):
                with guarded():
                    found.append(read(file))
    for test in found:
        if test.left_out:
            st.html(markup.note(test.left_out))
    return found


def verdict(advice: Advice) -> None:
    st.html(findings.advice(advice))
    notes = [advice.basis] if advice.basis else []
    if advice.short_of_seeds and advice.verdict != Lead.TOO_FEW_SEEDS:  # which says so itself
        notes.append(tr("With {runs} runs of each, the verdict would allow for luck in training.", runs=FEWEST_SEEDS))
    widgets.caption(*notes)
    offer_seeds([(group.runs, FEWEST_SEEDS) for group in advice.short_of_seeds])


def head_to_head(board: Scoreboard, favourite: Group) -> None:
    if not any(duel.gap for duel in board.duels):
        return
    groups = {group.first.id: group for group in board.groups}  # a label changes when other runs are chosen
    picked = slot(choices().scores, "head_to_head")
    with widgets.section(tr("One run against the others")):
        run_id = fields.select(
            tr("Run"), picked, groups, favourite.first.id, format_func=lambda each: groups[each].label,
            label_visibility="collapsed", width=380,
        )  # fmt: skip
    st.html(findings.duel_table(board, groups[run_id]))


def plots(board: Scoreboard) -> None:
    made_here = [board.scores(group) for group in board.groups if group.first.kind.has_corpus]
    tests = [number for number in range(len(board.tests)) if any(scores[number].interval for scores in made_here)]
    if not tests or len(made_here) < 2:  # one dot would only repeat the table
        return
    numbers = {str(stored_value(board.tests[number].name)): number for number in tests}  # the same in every language
    with (controls := widgets.section(tr("Score by training time and settings"))):
        picked = fields.select(
            tr("Test"), slot(choices().scores, "test"), numbers, label_visibility="collapsed", width=320,
            format_func=lambda key: board.tests[numbers[key]].name,
        )  # fmt: skip
    show_figure(findings.score_figure(board, numbers[picked]), controls)


@fragment()
@guarded()
def analogy_box(groups: list[Group]) -> None:
    st.header(tr("Try an analogy"), anchor=False)
    widgets.caption(tr("Type three words to find the fourth, as in “man → king = woman → queen”."))
    known = (words for words in EXAMPLES if all(word in group.first.vectors for word in words for group in groups))
    defaults = next(known, ("", "", ""))
    words = []
    with st.container(horizontal=True, vertical_alignment="center"):
        for label, default, sign in zip("abc", defaults, ("→", "=", "→ ?"), strict=True):
            box = entry(choices().scores.analogy, label, "")
            typed = fields.text(label, box, placeholder=default or label, label_visibility="collapsed", width=150)
            words.append(typed.strip() or default)
            st.text(sign, width="content")
        rare_words, include_inputs = rare_words_toggle(groups), inputs_toggle()
    if all(words):
        lists = neighbour_lists(groups, *words, rare_words=rare_words, include_inputs=include_inputs)
        for column in widgets.grid(neighbour_columns.neighbour_columns(lists)):
            st.html(column)
        widgets.caption(neighbour_columns.neighbour_caption(lists))
