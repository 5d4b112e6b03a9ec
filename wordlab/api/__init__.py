"""Making, keeping and deleting runs. Commands and pages reach the store and the queue only through here.

The names that `wordlab` itself exports are public. The others serve the command line and the dashboard.
"""

from wordlab.api.background import cancel, plan, recover, refresh, restart, start, warm
from wordlab.api.keeping import (
    admits_owner,
    delete,
    disk_use,
    export,
    owner_key,
    owner_key_file,
    owner_ticket,
    rename,
    runs,
    scan,
    tidy,
)
from wordlab.api.making import baseline, corpus, download, import_vectors, is_downloaded, resume, start_import, train
from wordlab.jobs.encoding import StoredCorpus, discard_encoding, lacks_words_of, start_cutting_like, start_encoding
from wordlab.jobs.job import Job
from wordlab.jobs.run_to_end import RunsProgress
from wordlab.jobs.sweep import MOST_RUNS, SEEDS, PlannedRun, missing_resamples, missing_seeds, plan_again, resamples_of
from wordlab.storage.browsers import BrowserFolder, short_digest
from wordlab.storage.disk import plain_errors
from wordlab.storage.finding import close_files, get, resolve, still_stored, with_ids

__all__ = [
    "MOST_RUNS", "SEEDS", "BrowserFolder", "Job", "PlannedRun", "RunsProgress", "StoredCorpus", "admits_owner",
    "baseline", "cancel", "close_files", "corpus", "delete", "discard_encoding", "disk_use", "download", "export",
    "get", "import_vectors", "is_downloaded", "lacks_words_of", "missing_resamples", "missing_seeds", "owner_key",
    "owner_key_file", "owner_ticket", "plain_errors", "plan", "plan_again", "recover", "refresh", "rename",
    "resamples_of", "resolve", "restart", "resume", "runs", "scan", "short_digest", "start", "start_cutting_like",
    "start_encoding", "start_import", "still_stored", "tidy", "train", "warm", "with_ids",
]  # fmt: skip
