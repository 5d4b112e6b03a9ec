"""Negative sampling with SGD as one GPU kernel. A tile is gathered, scored and added back without leaving the chip.

The corpus stays on the device, where the shared sampler subsamples and batches it. Read the kernel beside `write_out`
and `NumpyTrainer.step`, which the tests hold it to.
"""

from functools import partial

import numpy as np
import torch
import triton
import triton.language as tl

from backends.sampler import Draw, Sampler
from backends.schedule import Leg
from backends.settings import Settings
from corpora.corpus import Corpus

PROGRAMS_PER_PROCESSOR = 3
WIDEST_SLICE = 128  # dimensions held at once


class FusedSteps:
    def __init__(self, corpus: Corpus, settings: Settings, inputs: torch.Tensor, outputs: torch.Tensor) -> None:
        self.corpus, self.settings, self.input, self.output, device = corpus, settings, inputs, outputs, inputs.device
        span = triton.next_power_of_2(16 + 2 * settings.window)
        self.sampler = Sampler(corpus.counts, settings, span - 2 * settings.window, torch, str(device))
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
        sampler, settings = self.sampler, self.settings
        if len(draw.starts):
            learn[(self.programs,)](
                *draw, len(draw.starts), self.band, self.input, self.output, self.input_damping, self.output_damping,
                DIM=settings.dim, SLICE=min(WIDEST_SLICE, max(16, triton.next_power_of_2(settings.dim))),
                WINDOW=settings.window, SPAN=sampler.span, SHARED=sampler.shared,
                COLUMNS=triton.next_power_of_2(sampler.centres + sampler.shared),
                NOISE_WEIGHT=settings.negative / sampler.shared, CBOW=sampler.cbow,
            )  # fmt: skip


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
            reached = tl.abs(h[None, :] - WINDOW - h[:, None]) <= tl.load(reach + start + WINDOW + h, h < CENTRES, -1)[:, None]
            together = tl.load(sentences + start + WINDOW + h, h < CENTRES, 0)[:, None] == sentence[None, :]
            context = (reached & together & (h[None, :] != h[:, None] + WINDOW)).to(tl.float32)
            sizes = tl.sum(context, 1)[:, None]
            pool = context / tl.maximum(sizes, 1.0)
            positive = ((h[:, None] == c[None, :]) & (sizes > 0)).to(tl.float32)
        else:
            together = sentence[:, None] == tl.load(sentences + start + WINDOW + c, is_centre, 0)[None, :]
            positive = tl.where(together, chance, 0.0)
        total = tl.where(is_noise[None, :], tl.sum(positive, 1)[:, None] * NOISE_WEIGHT, positive)

        x_at, y_at = w_in + inputs[:, None] * DIM + d, w_out + outputs[:, None] * DIM + d
        in_use = (is_centre | is_noise)[:, None]
        scores = tl.zeros((SPAN, COLUMNS), tl.float32)
        for first in tl.static_range(0, DIM, SLICE):  # .cg reads past the first cache, which others' updates miss
            x = tl.load(x_at + first, first + d < DIM, 0.0, cache_modifier=".cg")
            y = tl.load(y_at + first, in_use & (first + d < DIM), 0.0, cache_modifier=".cg")
            hidden = tl.dot(pool, x) if CBOW else x
            scores += tl.dot(hidden, tl.trans(y))
        error = tl.load(rates + tile) * (positive - total * tl.sigmoid(scores))

        for first in tl.static_range(0, DIM, SLICE):
            if DIM > SLICE:  # otherwise they are still at hand
                x = tl.load(x_at + first, first + d < DIM, 0.0, cache_modifier=".cg")
                y = tl.load(y_at + first, in_use & (first + d < DIM), 0.0, cache_modifier=".cg")
                hidden = tl.dot(pool, x) if CBOW else x
            x_steps = tl.dot(tl.trans(context), tl.dot(error, y)) if CBOW else tl.dot(error, y)
            y_steps = tl.dot(tl.trans(error), hidden)
            tl.atomic_add(x_at + first, x_steps * tl.load(damp_in + inputs)[:, None], first + d < DIM, sem="relaxed")
            tl.atomic_add(y_at + first, y_steps * tl.load(damp_out + outputs)[:, None], in_use & (first + d < DIM), sem="relaxed")
        tile += tl.num_programs(0)
