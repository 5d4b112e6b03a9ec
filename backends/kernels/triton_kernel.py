"""Negative sampling with SGD as one GPU kernel. A tile is gathered, scored and added back without leaving the chip.

The corpus stays on the device, where the shared sampler subsamples and batches it. Read the kernel beside `write_out`
and `NumpyTrainer.step`, which the tests hold it to.
"""

from functools import partial

import numpy as np
import torch
import triton
import triton.language as tl

from backends.schedule import Leg
from backends.settings import Settings
from backends.tiles.sampler import Draw, Sampler
from corpora.corpus import Corpus

PROGRAMS_PER_PROCESSOR = 3
LONGEST_SPAN, MOST_COLUMNS, BLOCK = 64, 128, 8192  # what fits on the chip; BLOCK is the output numbers held at once


class FusedSteps:
    def __init__(self, corpus: Corpus, settings: Settings, inputs: torch.Tensor, outputs: torch.Tensor) -> None:
        self.corpus, self.settings, self.input, self.output, device = corpus, settings, inputs, outputs, inputs.device
        self.sampler = Sampler(corpus.counts, settings, centres_for(settings), torch, str(device))
        processors = torch.cuda.get_device_properties(device).multi_processor_count if inputs.is_cuda else 1
        # Each program works on one tile at a time, so their number is the number of tiles in flight.
        self.programs = self.sampler.tiles_in_flight(PROGRAMS_PER_PROCESSOR * processors)
        sentences = np.repeat(np.arange(corpus.sentences, dtype=np.int32), np.diff(corpus.offsets))
        self.ids, self.sentences, self.band, self.input_damping, self.output_damping = (
            torch.tensor(array, device=device)
            for array in (corpus.ids, sentences, self.sampler.band, *self.sampler.damping(self.programs))
        )
        self.random = torch.Generator(device)
        self.train(Leg(0, 1, 0, 0, 0))  # at a rate of 0: compile before the clock starts

    def train(self, leg: Leg) -> None:
        pieces = [
            (self.ids[span], self.sentences[span] + epoch * self.corpus.sentences)
            for epoch, offsets in enumerate(self.corpus.offsets_by_epoch(leg.start, leg.stop))
            for span in [slice(int(offsets[0]), int(offsets[-1]))]
        ]
        ids, sentences = pieces[0] if len(pieces) == 1 else map(torch.cat, zip(*pieces, strict=True))
        uniform = partial(torch.rand, generator=self.random.manual_seed(leg.seed), device=self.input.device)
        self.learn(self.sampler.draw(ids, sentences, leg, uniform))

    def learn(self, draw: Draw) -> None:
        if tiles := len(draw.starts):
            matrices = self.band, self.input, self.output, self.input_damping, self.output_damping
            learn[(self.programs,)](*draw, tiles, *matrices, **shape_of(self.sampler))


def centres_for(settings: Settings) -> int:
    """Triton's blocks come in powers of two, so the span is one."""
    return triton.next_power_of_2(16 + 2 * settings.window) - 2 * settings.window


def fits(corpus: Corpus, settings: Settings) -> bool:
    shape = shape_of(Sampler(corpus.counts, settings, centres_for(settings)))
    return shape["SPAN"] <= LONGEST_SPAN and shape["COLUMNS"] <= MOST_COLUMNS


def shape_of(sampler: Sampler) -> dict[str, float]:
    """What the kernel is compiled for."""
    settings, columns = sampler.settings, max(16, triton.next_power_of_2(sampler.centres + sampler.shared))
    return {
        "DIM": settings.dim,
        "SLICE": min(
            BLOCK // max(columns, 2 * sampler.span) // (1 + sampler.cbow), max(16, triton.next_power_of_2(settings.dim))
        ),
        "WINDOW": settings.window,
        "SPAN": sampler.span,
        "SHARED": sampler.shared,
        "COLUMNS": columns,
        "NOISE_WEIGHT": settings.negative / sampler.shared,
        "CBOW": sampler.cbow,
    }


@triton.jit(do_not_specialize=["tiles"])  # or a change in what divides it would recompile
def learn(
    ids: tl.tensor, sentences: tl.tensor, reach: tl.tensor, starts: tl.tensor, noise: tl.tensor, rates: tl.tensor,
    tiles: tl.tensor, band: tl.tensor, w_in: tl.tensor, w_out: tl.tensor, damp_in: tl.tensor, damp_out: tl.tensor,
    DIM: tl.constexpr, SLICE: tl.constexpr, WINDOW: tl.constexpr, SPAN: tl.constexpr, SHARED: tl.constexpr,
    COLUMNS: tl.constexpr, NOISE_WEIGHT: tl.constexpr, CBOW: tl.constexpr,
) -> None:  # fmt: skip
    CENTRES: tl.constexpr = SPAN - 2 * WINDOW
    h, c, d = tl.arange(0, SPAN), tl.arange(0, COLUMNS), tl.arange(0, SLICE)[None, :]
    is_centre, is_noise = c < CENTRES, (c >= CENTRES) & (c < CENTRES + SHARED)
    chance = tl.load(band + c[None, :] * SPAN + h[:, None], is_centre[None, :], 0.0)  # [span, columns]

    tile = tl.program_id(0)
    while tile < tiles:
        start = tl.load(starts + tile)
        inputs, sentence = tl.load(ids + start + h).to(tl.int64), tl.load(sentences + start + h)
        targets = tl.load(ids + start + WINDOW + c, is_centre, 0)
        outputs = (targets + tl.load(noise + tile * SHARED + c - CENTRES, is_noise, 0)).to(tl.int64)
        if CBOW:  # hidden vector h is the average of the window of centre h; those past the last centre are empty
            distance, centre = tl.abs(h[None, :] - WINDOW - h[:, None]), start + WINDOW + h[:, None]
            reached = (distance > 0) & (distance <= tl.load(reach + centre, h[:, None] < CENTRES, 0))
            together = tl.load(sentences + centre, h[:, None] < CENTRES, 0) == sentence[None, :]
            context = (reached & together).to(tl.float32)
            positive = ((h[:, None] == c[None, :]) & (tl.sum(context, 1)[:, None] > 0)).to(tl.float32)
        else:
            together = sentence[:, None] == tl.load(sentences + start + WINDOW + c, is_centre, 0)[None, :]
            context, positive = 0.0, tl.where(together, chance, 0.0)
        total = tl.where(is_noise[None, :], tl.sum(positive, 1)[:, None] * NOISE_WEIGHT, positive)

        # Long vectors are taken a slice at a time. The first slice, which is usually the only one, stays at hand.
        x_at, y_at = w_in + inputs[:, None] * DIM + d, w_out + outputs[:, None] * DIM + d
        in_use = (is_centre | is_noise)[:, None]
        hidden, y = gather(x_at, y_at, d < DIM, in_use, context, CBOW)
        scores = tl.dot(hidden, tl.trans(y))
        for at in tl.range(SLICE, DIM, SLICE, num_stages=1):
            more_hidden, more_y = gather(x_at + at, y_at + at, at + d < DIM, in_use, context, CBOW)
            scores += tl.dot(more_hidden, tl.trans(more_y))
        error = tl.load(rates + tile) * (positive - total * tl.sigmoid(scores))

        dx, dy = tl.load(damp_in + inputs)[:, None], tl.load(damp_out + outputs)[:, None]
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
