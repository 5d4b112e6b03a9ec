"""The training form's fields for a transformer: which model, and the button that downloads it."""

import streamlit as st

from backends.baseline_settings import Baseline
from backends.pretrained import NotDownloaded, default_model, download_model, find_model, megabytes_of
from corpora.encoded.corpus import Corpus
from corpora.language import tr
from corpora.options import options_of
from dashboard.shared import access, widgets
from dashboard.shared.job_panel import job_panel
from dashboard.shared.state import browser, choices, fields
from dashboard.shared.state.fields import entry
from wordlab import api

OPTION = options_of(Baseline)["model"]


def model_field(corpus: Corpus) -> str:
    """Only the owner may name another model than the one that suits the text."""
    usual = default_model(corpus)
    if not access.unlocked(tr("You need the owner's key to choose another model.")):
        return usual
    typed = fields.text(OPTION.label, entry(choices().training.typed, "model", ""), help=OPTION.help)
    widgets.caption(tr("If you leave this empty, Wordlab uses {model}.", model=usual))
    return typed.strip() or usual


def is_ready(name: str) -> bool:
    """Whether the model is here. If not, this shows a button that says how large it is, or the download's bar."""
    downloads = browser().model_downloads
    if (job := downloads.get(name)) and not job.value:
        job_panel(job, tr("Downloading the model"), "model", lambda: forget(name))
        return False
    try:
        find_model(name)
    except NotDownloaded:
        widgets.caption(tr("The model {model} must first be downloaded from Hugging Face.", model=name))
        label = tr("Download the model ({size:,.0f} MB)", size=megabytes_of(name))
        if st.button(label, type="primary", width="stretch", icon=":material/download:"):
            downloads[name] = api.Job.start(download_model, name)
            st.rerun()
        return False
    return True


def forget(name: str) -> None:
    browser().model_downloads.pop(name, None)
