"""Negative sampling with SGD as one GPU kernel. A tile is gathered, scored and added back without leaving the chip.

Read it beside `Writer.write_out` and `NumpyTrainer.step`, which the tests hold it to. Its matrices are theirs
transposed: [hidden, outputs].
"""

import triton
import triton.language as tl


@triton.jit(do_not_specialize=["tiles"])  # or a change in what divides it would recompile
def learn(
    ids: tl.tensor, sentences: tl.tensor, reach: tl.tensor, starts: tl.tensor, negatives: tl.tensor, rates: tl.tensor,
    tiles: tl.tensor, band: tl.tensor, input_matrix: tl.tensor, output_matrix: tl.tensor, steady: tl.tensor,
    DIM: tl.constexpr, SLICE: tl.constexpr, WINDOW: tl.constexpr, SPAN: tl.constexpr, NEGATIVES: tl.constexpr,
    COLUMNS: tl.constexpr, NOISE_WEIGHT: tl.constexpr, CBOW: tl.constexpr, CBOW_PART: tl.constexpr,
    SHORTEST_SQUARE: tl.constexpr, MOST_STRAIN: tl.constexpr,
) -> None:  # fmt: skip
    CENTRES: tl.constexpr = SPAN - 2 * WINDOW
    h = tl.arange(0, SPAN)  # the hidden vectors
    c = tl.arange(0, COLUMNS)  # the outputs: the centres, the negatives, and then padding
    d = tl.arange(0, SLICE)[None, :]  # the dimensions of one slice
    is_centre = c < CENTRES
    is_negative = (c >= CENTRES) & (c < CENTRES + NEGATIVES)
    in_use = (is_centre | is_negative)[:, None]
    chance = tl.load(band + c[None, :] * SPAN + h[:, None], is_centre[None, :], 0.0)

    tile = tl.program_id(0)
    while tile < tiles:
        start = tl.load(starts + tile)
        inputs = tl.load(ids + start + h)
        sentence = tl.load(sentences + start + h)
        targets = tl.load(ids + start + WINDOW + c, is_centre, 0)
        outputs = targets + tl.load(negatives + tile * NEGATIVES + c - CENTRES, is_negative, 0)
        if CBOW:  # hidden vector h is the average of the window of centre h; those past the last centre are empty
            centre = start + WINDOW + h[:, None]
            distance = tl.abs(h[None, :] - WINDOW - h[:, None])
            reached = (distance > 0) & (distance <= tl.load(reach + centre, h[:, None] < CENTRES, 0))
            same_sentence = tl.load(sentences + centre, h[:, None] < CENTRES, 0) == sentence[None, :]
            context = (reached & same_sentence).to(tl.float32)
            positive = ((h[:, None] == c[None, :]) & (tl.sum(context, 1)[:, None] > 0)).to(tl.float32)
        else:
            same_sentence = sentence[:, None] == tl.load(sentences + start + WINDOW + c, is_centre, 0)[None, :]
            context = 0.0
            positive = tl.where(same_sentence, chance, 0.0)
        total = tl.where(is_negative[None, :], tl.sum(positive, 1)[:, None] * NOISE_WEIGHT, positive)

        # Long vectors are taken a slice at a time. The first slice, which is usually the only one, stays at hand.
        x_at = input_matrix + inputs.to(tl.int64)[:, None] * DIM + d
        y_at = output_matrix + outputs.to(tl.int64)[:, None] * DIM + d
        hidden, y = gather(x_at, y_at, d < DIM, in_use, context, CBOW)
        scores = tl.dot(hidden, tl.trans(y))
        squares = SHORTEST_SQUARE + tl.sum(hidden * hidden, 1)
        for at in tl.range(SLICE, DIM, SLICE, num_stages=1):
            more_hidden, more_y = gather(x_at + at, y_at + at, at + d < DIM, in_use, context, CBOW)
            scores += tl.dot(more_hidden, tl.trans(more_y))
            squares += tl.sum(more_hidden * more_hidden, 1)
        error = tl.load(rates + tile) * (positive - total * tl.sigmoid(scores))

        strain = tl.abs(error) * squares[:, None]
        on_inputs = tl.sum(strain, 1)
        if CBOW:
            on_inputs = CBOW_PART * tl.sum(context * on_inputs[:, None], 0)
        dx = damping(inputs, on_inputs, steady, MOST_STRAIN)
        dy = damping(outputs, tl.sum(strain, 0), steady, MOST_STRAIN)

        add_rows(x_at, y_at, d < DIM, in_use, context, hidden, y, error, dx, dy, CBOW)
        for at in tl.range(SLICE, DIM, SLICE, num_stages=1):
            more_hidden, more_y = gather(x_at + at, y_at + at, at + d < DIM, in_use, context, CBOW)
            add_rows(x_at + at, y_at + at, at + d < DIM, in_use, context, more_hidden, more_y, error, dx, dy, CBOW)
        tile += tl.num_programs(0)


@triton.jit
def gather(
    x_at: tl.tensor, y_at: tl.tensor, inside: tl.tensor, in_use: tl.tensor, context: tl.tensor, CBOW: tl.constexpr
) -> tuple:
    """The hidden and the output vectors. `.cg` reads past the first cache, which other programs' updates miss."""
    hidden = tl.load(x_at, inside, 0.0, cache_modifier=".cg")
    if CBOW:
        hidden = tl.dot(context, hidden) / tl.maximum(tl.sum(context, 1)[:, None], 1.0)
    return hidden, tl.load(y_at, inside & in_use, 0.0, cache_modifier=".cg")


@triton.jit
def damping(rows: tl.tensor, strain: tl.tensor, steady: tl.tensor, MOST_STRAIN: tl.constexpr) -> tl.tensor:
    """[rows, 1] A row that comes more than once bears the strain of all its places."""
    totals = tl.sum(tl.where(rows[:, None] == rows[None, :], strain[None, :], 0.0), 1)
    return tl.minimum(tl.load(steady + rows), MOST_STRAIN / tl.maximum(totals, MOST_STRAIN))[:, None]


@triton.jit
def add_rows(
    x_at: tl.tensor, y_at: tl.tensor, inside: tl.tensor, in_use: tl.tensor, context: tl.tensor,
    hidden: tl.tensor, y: tl.tensor, error: tl.tensor, dx: tl.tensor, dy: tl.tensor, CBOW: tl.constexpr,
) -> None:  # fmt: skip
    """`dx` and `dy` are the damping of the input and the output rows."""
    steps = tl.dot(error, y)
    if CBOW:
        steps = tl.dot(tl.trans(context), steps)
    tl.atomic_add(x_at, steps * dx, inside, sem="relaxed")
    tl.atomic_add(y_at, tl.dot(tl.trans(error), hidden) * dy, inside & in_use, sem="relaxed")
