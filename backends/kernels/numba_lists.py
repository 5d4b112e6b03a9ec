"""Finding a step's windows, and listing the rows that it uses."""

from backends.kernels.numba_arithmetic import GROUP, Array, F, compiled
from backends.kernels.numba_memory import INPUT, OUTPUT, Listing, Model, Workspace, row_of
from backends.kernels.simd import Vector, load_quad, maximum, minimum, store
from backends.tiles.sampler import Draw

OWN_NODES = 6  # at the bottom of a path. Those above are shared by so many words that they are in the cache anyway


@compiled
def find_windows(model: Model, work: Workspace, draw: Draw, first: int) -> tuple[int, int]:
    """Fill in the four windows of the span that starts at `first`, and return the part of it that they cover."""
    sentences = draw.sentences[first:]
    lowest, highest = len(work.windows), 0
    for c in range(GROUP):
        centre = c + model.shape.window
        reach = draw.reach[first + centre] if model.shrinks else model.shape.window
        low, high = centre - reach, centre + reach
        while sentences[low] != sentences[centre]:
            low += 1
        while sentences[high] != sentences[centre]:
            high -= 1
        size = high - low
        work.edges[0, c], work.edges[1, c] = low - 1, high + 1
        work.centres[c, c] = min(size, 1)  # an empty window predicts nothing
        work.scale[c] = F(1) / F(max(size, 1)) if model.cbow else F(1)
        lowest, highest = min(lowest, low), max(highest, high)

    before, after = load_quad(work.edges, 0, 0), load_quad(work.edges, 1, 0)
    sizes = before * 0
    for i in range(lowest, highest + 1):
        inside = minimum(maximum(minimum(before * -1 + i, after - i), 0), 1)  # 1 between the edges, otherwise 0
        weights = inside * load_quad(work.counts_for, i, 0)
        store(work.windows, i, 0, weights)
        sizes += weights
    store(work.predictions, 0, 0, minimum(sizes, 1) if model.cbow else sizes)
    return lowest, highest + 1


@compiled
def put(listing: Listing, count: int, row: int, total: Vector, positive: Vector) -> int:
    """List a row with these weights or, if it is there already, add them to its own. Returns the new count."""
    place = listing.place_of[row]
    if place < count and listing.rows[place] == row:
        store(listing.total, place, 0, load_quad(listing.total, place, 0) + total)
        store(listing.positive, place, 0, load_quad(listing.positive, place, 0) + positive)
        return count
    listing.rows[count], listing.place_of[row] = row, count
    store(listing.total, count, 0, total)
    store(listing.positive, count, 0, positive)
    return count + 1


@compiled
def list_words(model: Model, listing: Listing, side: int, words: Array, weights: Array) -> int:
    count = 0
    for i in range(len(weights)):
        weight = load_quad(weights, i, 0)
        count = put(listing, count, row_of(model, side, words[i]), weight, weight)
    return count


@compiled
def list_outputs(model: Model, work: Workspace, words: Array, weights: Array, negatives: Array) -> int:
    if len(negatives):
        count = list_words(model, work.outputs, OUTPUT, words, weights)
        weight = load_quad(work.predictions, 0, 0) * model.noise_weight
        for k in range(len(negatives)):
            count = put(work.outputs, count, row_of(model, OUTPUT, negatives[k]), weight, weight * 0)
        return count
    count = 0
    for i in range(len(weights)):
        weight = load_quad(weights, i, 0)
        for stop in model.paths[words[i]]:
            if stop < 0:
                break
            count = put(work.outputs, count, row_of(model, OUTPUT, stop // 2), weight, weight * (stop % 2))
    return count


@compiled
def list_coming(model: Model, draw: Draw, tile: int, rows: Array) -> int:
    """Fill `rows` with those that a tile brings in anew, and return how many they are."""
    first = draw.starts[tile] + 2 * model.shape.window
    count = 0
    for word in draw.ids[first : first + model.shape.centres]:
        rows[count] = row_of(model, INPUT, word)
        count += 1
        if model.shape.negatives:
            rows[count] = row_of(model, OUTPUT, word)
            count += 1
        else:
            for stop in model.paths[word, :OWN_NODES]:
                rows[count] = row_of(model, OUTPUT, max(0, stop // 2))
                count += 1
    for word in draw.negatives[tile]:
        rows[count] = row_of(model, OUTPUT, word)
        count += 1
    return count
