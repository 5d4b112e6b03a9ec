"""Public data sets, fetched by name when asked for, checked and cached."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

from corpora.errors import WordlabError
from corpora.language import Message
from corpora.messages import Downloads
from corpora.progress import Progress, unwatched


@dataclass(frozen=True)
class Download:
    title: str
    url: str
    size: int
    checksum: str

    def path(self, home: Path) -> Path:
        return home / "downloads" / self.url.rpartition("/")[2]

    def describe(self) -> Message:
        if self.size >= 1e6:
            return Downloads.MEGABYTES(title=self.title, size=self.size / 1e6)
        return Downloads.KILOBYTES(title=self.title, size=self.size / 1e3)

    def is_sound(self, home: Path) -> bool:
        """Whether the right file is there already. It reads the whole file, and downloads nothing."""
        algorithm, _, expected = self.checksum.partition(":")
        if not self.path(home).is_file():
            return False
        with self.path(home).open("rb") as file:
            return hashlib.file_digest(file, algorithm).hexdigest() == expected

    def fetch(self, home: Path, report: Progress = unwatched) -> Path:
        """The cached file, downloaded first if it is missing or is not the right one."""
        import pooch

        def download(url: str, target: str, _: object) -> None:
            pooch.HTTPDownloader(progressbar=Meter(self.size, report), chunk_size=1 << 16, timeout=20)(
                url, target, None
            )

        path = self.path(home)
        pooch.get_logger().setLevel("ERROR")
        try:  # pooch writes to a temporary file, and moves it into place only if the checksum is right
            return Path(pooch.retrieve(self.url, self.checksum, path.name, path.parent, downloader=download))
        except (OSError, ValueError) as error:
            problem = Downloads.FAILED if isinstance(error, OSError) else Downloads.DAMAGED
            raise WordlabError(problem(what=self.describe(), url=self.url, path=path)) from error


@dataclass
class Meter:
    """The part of tqdm's interface that pooch calls."""

    total: int
    report: Progress
    done: int = 0

    def update(self, size: int) -> None:
        self.done += size
        self.report(min(1, self.done / max(1, self.total)))

    def reset(self) -> None:
        self.done = 0

    def close(self) -> None:
        self.report(1)


DOWNLOADS = {
    "sst": Download(
        "Stanford Sentiment Treebank",
        "https://nlp.stanford.edu/~socherr/stanfordSentimentTreebank.zip",
        6_372_817,
        "sha256:3f5209483b46bbf129cacbbbe6ae02fe780407034f61cf6342b7833257c3f1db",
    ),
    "text8": Download(
        "text8",
        "https://mattmahoney.net/dc/text8.zip",
        31_344_016,
        "sha256:a6640522afe85d1963ad56c05b0ede0a0c000dddc9671758a6cc09b7a38e5232",
    ),
    "glove": Download(
        "GloVe 6B 50d",
        "https://github.com/RaRe-Technologies/gensim-data/releases/download/glove-wiki-gigaword-50/glove-wiki-gigaword-50.gz",
        69_182_535,
        "md5:c289bc5d7f2f02c6dc9f2f9b67641813",
    ),
}

# Each address names a commit, so that the file cannot change.
CHINESE_PAIRS = Download(
    "WordSim-297",
    "https://raw.githubusercontent.com/Leonard-Xu/CWE/bc55e88a4be9480d585f009e36ce169ec041ae15/data/297.txt",
    7_169,
    "sha256:d2e7a4b162e79ef619b0c57c3019adf3d1ae1d12fe3ca11e9a86e4e0df879664",
)
CHINESE_ANALOGIES = Download(
    "CA8 semantic analogies",  # not a message
    "https://raw.githubusercontent.com/Embedding/Chinese-Word-Vectors/3096a475f79f218dde7b413dcc6b507d302b7f46/testsets/CA8/semantic.txt",
    265_603,
    "sha256:aed64568e6350ce08f7b9e4af2bd8aadd7ff0498b812cd94c660638ed8ad1f4a",
)
