"""What the columns of a corpus hold, worked out once."""

from corpora.encoded.corpus import Corpus
from corpora.language import Template
from dashboard.shared.speaking import cached
from wordlab.features.corpus.column_kinds import Kind, kind_in


@cached(Template("Looking at the columns"), max_entries=16, hash_funcs={Corpus: lambda corpus: corpus.folder.name})
def column_kinds(corpus: Corpus) -> dict[str, Kind]:
    return {column: kind_in(corpus, column) for column in corpus.original.columns}
