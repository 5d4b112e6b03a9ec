"""A run as a short PyTorch script, put together from the parts in `torch_parts`."""

# not a message: the plain strings in this file are Python code.

import numpy as np

from backends.schedule import FINAL_SHARE
from backends.settings import Settings
from backends.tiles.damping import STALE_PAIRS, pairs_per_token
from backends.tiles.sampler import trained_share
from corpora.errors import WordlabError
from corpora.language import tr
from wordlab.features.learn.messages import Recipes
from wordlab.features.learn.recipes import torch_parts as parts
from wordlab.features.learn.recipes.parts import heading, in_kind, joined, tokens_file
from wordlab.storage.run import Run

LARGEST_BATCH = 1024  # words; larger ones are no quicker on a CPU
FEWEST_STEPS = 500  # in a run, or a toy corpus would be over before its vectors had moved
ONE_THREAD = "torch.set_num_threads(1)  # such small steps are fastest on one thread"
TREE_SHARE = 0.25  # every word passes the root, but about half go each way, and their pushes largely cancel


def script(run: Run) -> str:
    if not run.kind.has_training:
        return counting_script(run)
    settings = run.training
    imports = (
        "from collections import Counter\nfrom pathlib import Path\n\nimport torch\nimport torch.nn.functional as F"
    )
    if settings.objective == "hierarchical":
        imports = f"import heapq\n{imports}"
    differences = tr("It uses other random numbers, and trains on a batch of words at each step.")
    return joined(
        heading(run, "PyTorch", in_kind(run, differences)),
        imports,
        tokens_file(run),
        constants(settings, batch_size(run)),
        parts.READ,
        *parts.SUBWORDS if settings.subwords else parts.WORDS,
        *parts.OBJECTIVES[settings.objective],
        parts.WINDOWS,
        training(settings),
        parts.SAVE.format(matrix="embed(torch.arange(len(words)))"),
    )


def constants(settings: Settings, batch: int) -> str:
    lines = [
        f"DIM, WINDOW, EPOCHS, RATE = {settings.dim}, {settings.window}, {settings.epochs}, {settings.lr}",
        f"BATCH = {batch}  # words in one step; a much larger batch would move common words too far",
        f"SAMPLE = {settings.sample or 1}  # a word with a larger share of the text than this is sometimes skipped",
    ]
    if settings.objective == "negative":
        lines.append(f"NEGATIVES = {settings.negative}")
    if settings.subwords:
        shortest, longest = settings.ngram_lengths
        lines.append(f"SHORTEST, LONGEST = {shortest}, {longest}  # characters in an n-gram")
    return "\n".join([*lines, f"torch.manual_seed({settings.seed})", ONE_THREAD])


def training(settings: Settings) -> str:
    optimizer = "SGD"
    if settings.optimizer == "adam":
        optimizer = "Adam" if settings.objective == "softmax" else "SparseAdam"
    model = parts.ARCHITECTURES[settings.architecture]
    script = parts.TRAIN.format(optimizer=optimizer, model=model, fall=1 - FINAL_SHARE)
    if optimizer == "Adam":
        script = script.replace("        optimizer.step()", f"{parts.DENSE_GRADIENT}\n        optimizer.step()")
    return script


def batch_size(run: Run) -> int:
    """As many words as leave the busiest row with no more pairs than the back ends allow it in one step."""
    settings, counts = run.training, run.open_corpus().counts
    busiest = trained_share(counts, settings.sample).max()
    if settings.objective == "hierarchical":
        busiest = max(busiest, TREE_SHARE)
    most = min(STALE_PAIRS / (busiest * pairs_per_token(settings)), counts.sum() * settings.epochs / FEWEST_STEPS)
    return 2 ** int(np.log2(np.clip(most, 1, LARGEST_BATCH)))


def counting_script(run: Run) -> str:
    if run.backend == "lda":
        raise WordlabError(Recipes.NO_LDA(run=run.id))
    if run.backend == "ppmi":
        sizes, table = f"DIM, WINDOW = {run.config.dim}, {run.settings['window']}", parts.PPMI
    else:
        sizes, table = f"DIM = {run.config.dim}", parts.LSA
    return joined(
        heading(run, "PyTorch", in_kind(run, tr("It builds the same table, but uses an approximate SVD."))),
        "from collections import Counter\nfrom pathlib import Path\n\nimport torch",
        tokens_file(run),
        f"{sizes}\ntorch.manual_seed(1)",
        parts.READ,
        parts.ADD_UP,
        table,
        parts.FACTORISE,
        parts.SAVE.format(matrix="left[:, :DIM] * strengths[:DIM].sqrt()"),
    )
