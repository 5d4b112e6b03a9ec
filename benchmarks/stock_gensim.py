"""The baseline: a plain gensim script from a text file to saved vectors. It imports nothing of Wordlab's.

python stock_gensim.py CORPUS list|file OUTPUT OPTIONS_AS_JSON
"""

import json
import sys
import time

from gensim.models import Word2Vec
from gensim.models.word2vec import LineSentence

path, mode, output, options = sys.argv[1:]
source = {"corpus_file": path} if mode == "file" else {"corpus_iterable": list(LineSentence(path))}
model = Word2Vec(**json.loads(options))
model.build_vocab(**source)
began = time.perf_counter()
model.train(**source, total_words=model.corpus_total_words, epochs=model.epochs)
seconds = time.perf_counter() - began
model.wv.save_word2vec_format(output, binary=True)

# For the referee, and not counted as the script's time.
began = time.perf_counter()
import numpy as np  # noqa: E402

words, tree = model.wv.index_to_key, {}
if model.hs:
    points, codes = model.wv.expandos["point"], model.wv.expandos["code"]
    tree = {name: np.full((len(words), max(map(len, points))), -1) for name in ("nodes", "labels")}
    for i, (point, code) in enumerate(zip(points, codes, strict=True)):
        tree["nodes"][i, : len(point)], tree["labels"][i, : len(code)] = point, 1 - code
np.savez(f"{output}.npz", words=words, input=model.wv.vectors, output=model.syn1 if model.hs else model.syn1neg, **tree)
trained = model.epochs * int(model.wv.expandos["count"].sum())
print(json.dumps({"words_per_second": trained / seconds, "uncounted": time.perf_counter() - began}))
