"""How large tiles and steps are, for each model and each kind of kernel. Every size here was measured."""

from math import ceil, sqrt

import numpy as np

from backends.settings import LARGE, Settings
from backends.tiles.damping import STALE_PAIRS, pairs_per_token
from backends.tiles.sampler import Shape, trained_share

VECTOR = 8  # matrix libraries are up to twice as fast when a tile's hidden vectors are a multiple of this
# Centres in a tile that is written out as matrices. Larger tiles hold more zeros; smaller ones fetch more margins.
# With a tree, each centre brings some ten nodes.
MATRIX_CENTRES = {"skipgram": 14, "cbow": 16}
TREE_CENTRES = {"skipgram": 6, "cbow": 8}
NODES_PER_CENTRE = 10
MOST_TRIM = 5  # words off each margin. A large text can spare the few pairs that then lie across the edge of a tile
# Centres that share negatives in Numba's loops. A small corpus has too few steps to average that noise out.
LOOP_CENTRES = {"skipgram": 24, "cbow": 36}
SMALL_LOOP_CENTRES = 4
# A word is in the CBOW windows of several steps in a row. Those take turns with this many sets of negatives, so that it
# is not pushed from the same ones each time. That is worth two points of analogies.
LOOP_SETS = {"skipgram": 1, "cbow": 3}
LOOP_RUN = 128  # tokens that stay in order, and so in the cache. With no shuffle, analogies lose 1.5 points
LOOP_ALIKE = 4  # the centres of a step. If their windows reach equally far, the step has a tenth fewer rows
GPU_CENTRES = 16  # at least

# A shared negative stands for many draws, so fewer make a faster but noisier step. That noise costs analogies.
# These are how many there are for each unit of `noise_of`.
MATRIX_NEGATIVES_PER_CENTRE = {"skipgram": 1 / 7.5, "cbow": 1 / 11}  # at 1 / 9, skip-gram can lose 1.6 points
GPU_NEGATIVES_PER_CENTRE = {"skipgram": 1 / 8, "cbow": 1 / 4}  # CBOW's windows are not dealt there
SMALL_MATRIX_NEGATIVES_PER_CENTRE = 1 / 4
LOOP_NEGATIVES = {"skipgram": 1.86, "cbow": 1.5}

STEP_NUMBERS = 800_000  # in the rows of a step: enough to outweigh Python's calls, few enough for the cache
SHORTEST_STEP = 0.4  # of that, when threads share the tiles that may be trained at once
MOST_STEPS_AT_ONCE = 4
SHORTEST_ROW = 100  # numbers; shorter rows do not make a step smaller, because its scores then fill the cache
DAMPED_SHARE = 0.3  # of the tokens; steps are made small enough to leave the rest undamped
STEPS_PER_EPOCH = 16  # at least: the same examples twice in a step would add up like a doubled rate
FEWEST_STEPS = 1000  # in a run, for damped rows to converge
FEWEST_TREE_STEPS = 4000  # more, because the top of a tree is always damped


def matrix_shape(counts: np.ndarray, settings: Settings, likes_narrow: bool = True) -> Shape:
    """For NumPy, PyTorch and Keras. A narrow tile has fewer zeros, but not every library multiplies it quickly."""
    trim = min(settings.window, MOST_TRIM) if counts.sum() >= LARGE else 0
    stays_narrow = not trim or (likes_narrow and settings.architecture == "skipgram")
    few_centres = settings.objective == "hierarchical" and stays_narrow
    centres = (TREE_CENTRES if few_centres else MATRIX_CENTRES)[settings.architecture]
    if settings.architecture == "skipgram":  # it has a hidden vector for each word of the span
        margins = 2 * (settings.window - trim)
        centres = round_up(centres + margins, VECTOR) - margins
    negatives = matrix_negatives(centres, counts, settings, MATRIX_NEGATIVES_PER_CENTRE)
    return Shape(centres, settings.window, negatives, trim=trim)


def gpu_shape(counts: np.ndarray, settings: Settings) -> Shape:
    """Triton's blocks come in powers of two."""
    margins = 2 * settings.window
    centres = next_power_of_two(GPU_CENTRES + margins) - margins
    return Shape(centres, settings.window, matrix_negatives(centres, counts, settings, GPU_NEGATIVES_PER_CENTRE))


def loop_shape(counts: np.ndarray, settings: Settings) -> Shape:
    """Numba takes any tile four centres at a time, so the size only says how long the negatives stay the same."""
    centres, sets, alike = LOOP_CENTRES[settings.architecture], LOOP_SETS[settings.architecture], LOOP_ALIKE
    if counts.sum() < LARGE:
        centres, sets, alike = SMALL_LOOP_CENTRES, 1, 1
    negatives = 0
    if settings.objective == "negative":
        wanted = LOOP_NEGATIVES[settings.architecture] * noise_of(settings)
        negatives = max(settings.negative, 2 * round(wanted / 2))  # it scores two at a time
    return Shape(centres, settings.window, sets * negatives, run=LOOP_RUN // centres, sets=sets, alike=alike)


def matrix_negatives(centres: int, counts: np.ndarray, settings: Settings, usual: dict[str, float]) -> int:
    if settings.objective != "negative":
        return 0
    per_centre = usual[settings.architecture] if counts.sum() >= LARGE else SMALL_MATRIX_NEGATIVES_PER_CENTRE
    return max(settings.negative, ceil(centres * per_centre * noise_of(settings)))


def noise_of(settings: Settings) -> float:
    """The root of the negatives that word2vec itself would draw for one token."""
    return sqrt(pairs_per_token(settings) * settings.negative)


def threads_and_step(counts: np.ndarray, settings: Settings, shape: Shape, threads: int) -> tuple[int, int]:
    """How many of these threads help with tiles that are written out as matrices, and how many tiles make a step.

    Python's calls hold the GIL, and a short step has as many as a long one. So steps never shrink far to make room.
    """
    outputs = {
        "negative": shape.centres + shape.negatives,
        "hierarchical": NODES_PER_CENTRE * shape.centres,
        "softmax": len(counts),
    }
    rows = shape.span + outputs[settings.objective]
    most = max(1, STEP_NUMBERS // (rows * max(settings.dim, SHORTEST_ROW)))
    room = tiles_at_once(counts, settings, shape, most * min(threads, MOST_STEPS_AT_ONCE))
    threads = int(np.clip(room / (SHORTEST_STEP * most), 1, min(threads, MOST_STEPS_AT_ONCE)))
    return threads, min(most, room // threads)


def tiles_at_once(counts: np.ndarray, settings: Settings, shape: Shape, most: int) -> int:
    """How many tiles may start from the same weights, up to `most`. Few for a small corpus or a short run."""
    share = trained_share(counts, settings.sample)
    typical_share = share[np.searchsorted(np.cumsum(share), DAMPED_SHARE)]
    steps = FEWEST_TREE_STEPS if settings.objective == "hierarchical" else FEWEST_STEPS
    tokens = min(
        STALE_PAIRS / (pairs_per_token(settings) * typical_share),
        counts.sum() / STEPS_PER_EPOCH,
        counts.sum() * settings.epochs / steps,
    )
    return int(np.clip(tokens / shape.centres, 1, most))


def round_up(size: int, multiple: int) -> int:
    return ceil(size / multiple) * multiple


def next_power_of_two(size: int) -> int:
    return 2 ** (size - 1).bit_length()
