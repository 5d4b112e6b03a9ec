"""fastText's skip-gram as its users run it, with nothing of Wordlab: stock_fasttext.py TEXT WORDS OUTPUT EPOCHS THREADS

It saves the vectors of its vocabulary and of the words in the file WORDS, and prints how long it trained.
"""

import json
import sys
import time
from pathlib import Path

import fasttext
import numpy as np

text, words_file, output, epochs, threads = sys.argv[1:]


def timed(epochs: int) -> tuple[float, "fasttext.FastText._FastText"]:
    began = time.perf_counter()
    model = fasttext.train_unsupervised(text, "skipgram", epoch=epochs, thread=int(threads), verbose=0)
    return time.perf_counter() - began, model


preparing = timed(0)[0]  # counting the words and filling its table, which is off our clock too
seconds, model = timed(int(epochs))
words = [word for word in model.words if word != "</s>"]
asked = Path(words_file).read_text("utf-8").split("\n")
np.savez(output, words=words, input=[model[word] for word in words], asked=[model[word] for word in asked])
print(json.dumps({"training": seconds - preparing, "uncounted": preparing}))
