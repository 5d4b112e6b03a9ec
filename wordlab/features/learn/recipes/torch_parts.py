"""The paragraphs of the PyTorch scripts."""

# not a message: the plain strings in this file are Python code.

READ = """\
lines = [line.split() for line in TOKENS.read_text('utf-8').splitlines()]
words = [word for word, _ in Counter(word for line in lines for word in line).most_common()]
index = {word: number for number, word in enumerate(words)}
ids = torch.tensor([index[word] for line in lines for word in line])  # the word of each token
line_of = torch.repeat_interleave(torch.tensor([len(line) for line in lines]))  # the line of each token
counts = torch.bincount(ids).float()  # how often each word occurs"""

WORDS = (
    """\
inputs = torch.empty(len(words), DIM).uniform_(-1 / DIM, 1 / DIM).requires_grad_()
outputs = torch.zeros(len(words), DIM, requires_grad=True)""",
    """\
def embed(word_ids):
    return F.embedding(word_ids, inputs, sparse=True)""",
)

SUBWORDS = (
    """\
def ngrams(word):
    marked = f'<{word}>'
    lengths = range(SHORTEST, LONGEST + 1)
    found = [marked[i : i + n] for n in lengths for i in range(len(marked) - n + 1)]
    return [marked] + [ngram for ngram in found if ngram not in ('<', '>', marked)]""",
    """\
rows = {}  # each word and each n-gram gets a row of the input matrix
pieces = [torch.tensor([rows.setdefault(each, len(rows)) for each in ngrams(word)]) for word in words]
inputs = torch.empty(len(rows), DIM).uniform_(-1 / DIM, 1 / DIM).requires_grad_()
outputs = torch.zeros(len(words), DIM, requires_grad=True)""",
    """\
def embed(word_ids):
    # A word is the mean of its subwords. As in fastText, each subword gets the whole gradient.
    distinct, places = word_ids.unique(return_inverse=True)
    bags = [pieces[word] for word in distinct.tolist()]
    sizes = torch.tensor([len(bag) for bag in bags])
    total = F.embedding_bag(torch.cat(bags), inputs, sizes.cumsum(0) - sizes, mode='sum', sparse=True)
    return F.embedding(places, total + (total / sizes[:, None] - total).detach())""",
)

NEGATIVE = (
    "noise = torch.multinomial(counts**0.75, 1_000_000, replacement=True)  # negative samples are drawn from these",
    """\
def loss_of(hidden, targets):
    # Negative sampling: give the real word a high score, and a few random words low scores.
    negatives = noise[torch.randint(len(noise), (len(targets), NEGATIVES))]
    real = (F.embedding(targets, outputs, sparse=True) * hidden).sum(-1)  # [pairs]
    fake = (F.embedding(negatives, outputs, sparse=True) * hidden[:, None]).sum(-1)  # [pairs, negatives]
    return -F.logsigmoid(real).sum() - F.logsigmoid(-fake[negatives != targets[:, None]]).sum()""",
)

HIERARCHICAL = (
    """\
# Huffman tree: join the two rarest branches until one is left. A path is a list of (node, turn).
paths = [[] for _ in words]
heap = sorted((count, [word]) for word, count in enumerate(counts.tolist()))
for node in range(len(words) - 1):
    (count_a, left), (count_b, right) = heapq.heappop(heap), heapq.heappop(heap)
    for turn, branch in (1, left), (-1, right):
        for word in branch:
            paths[word].append((node, turn))
    heapq.heappush(heap, (count_a + count_b, left + right))
padded = torch.nn.utils.rnn.pad_sequence([torch.tensor(path) for path in paths], batch_first=True)
nodes, turns = padded.unbind(-1)  # [words, depth]; after the end of a path, the turn is 0""",
    """\
def loss_of(hidden, targets):
    # Hierarchical softmax: predict the correct turn at each node on the path to the word.
    scores = (F.embedding(nodes[targets], outputs, sparse=True) * hidden[:, None]).sum(-1)  # [pairs, depth]
    return -(F.logsigmoid(turns[targets] * scores) * turns[targets].abs()).sum()""",
)

SOFTMAX = (
    """\
def loss_of(hidden, targets):
    # Softmax: pick the real word out of the whole vocabulary.
    return F.cross_entropy(hidden @ outputs.T, targets, reduction='sum')""",
)

OBJECTIVES = {"negative": NEGATIVE, "hierarchical": HIERARCHICAL, "softmax": SOFTMAX}

WINDOWS = """\
def windows():
    # Each batch of an epoch gives: progress, centre words, nearby words, and which of those are context.
    ratio = SAMPLE * len(ids) / counts
    kept = torch.rand(len(ids)) < (ratio.sqrt() + ratio)[ids]
    text, line = F.pad(ids[kept], (WINDOW, WINDOW)), F.pad(line_of[kept], (WINDOW, WINDOW), value=-1)
    offsets = torch.tensor([offset for offset in range(-WINDOW, WINDOW + 1) if offset != 0])
    batches = (WINDOW + torch.randperm(int(kept.sum()))).split(BATCH)
    for number, places in enumerate(batches):
        around = places[:, None] + offsets  # [batch, 2 * window]
        reach = torch.randint(1, WINDOW + 1, (len(places), 1))  # so nearer words are used more often
        near = (offsets.abs() <= reach) & (line[around] == line[places, None])
        if near.any():
            yield number / len(batches), text[places], text[around], near"""

ARCHITECTURES = {
    "skipgram": """\
        # Skip-gram: each context word predicts the centre word.
        loss = loss_of(embed(context[near]), centres.repeat_interleave(near.sum(1)))""",
    "cbow": """\
        # CBOW: the mean of the context predicts the centre word. Each word gets the whole gradient.
        sizes = near.sum(1)
        total = (embed(context) * near[:, :, None]).sum(1)[sizes > 0]
        mean = total + (total / sizes[sizes > 0, None] - total).detach()
        loss = loss_of(mean, centres[sizes > 0])""",
}

TRAIN = """\
optimizer = torch.optim.{optimizer}([inputs, outputs], lr=RATE)
for epoch in range(EPOCHS):
    for done, centres, context, near in windows():
{model}
        optimizer.param_groups[0]['lr'] = RATE * (1 - {fall} * (epoch + done) / EPOCHS)
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()"""

DENSE_GRADIENT = "        inputs.grad = inputs.grad.to_dense()  # Adam cannot use a sparse gradient"

ADD_UP = """\
def add_up(rows, columns, weights):
    # Add up the weights that belong to the same cell of the table.
    table = torch.sparse_coo_tensor(torch.stack([rows, columns]), weights, check_invariants=True).coalesce()
    return *table.indices(), table.values()"""

PPMI = """\
# Count how often two words share a window. Nearer words count more, as in word2vec.
pairs = []
for gap in range(1, WINDOW + 1):
    same_line = line_of[:-gap] == line_of[gap:]
    first, second = ids[:-gap][same_line], ids[gap:][same_line]
    weights = torch.full(first.shape, (WINDOW + 1 - gap) / WINDOW)
    pairs += [add_up(first, second, weights), add_up(second, first, weights)]
rows, columns, together = add_up(*map(torch.cat, zip(*pairs)))

# PPMI: log(real count / count expected by chance), or 0 if that is negative.
totals = torch.bincount(rows, together, len(words))
chance = totals**0.75 / (totals**0.75).sum()
values = (together / totals[rows] / chance[columns]).log().clamp(min=0)
shape = len(words), len(words)"""

LSA = """\
# TF-IDF: a word that few documents have gets a high weight. Each document is scaled to length 1.
rows, columns, times = add_up(ids, line_of, torch.ones(len(ids)))
rarity = 1 + ((1 + len(lines)) / (1 + torch.bincount(rows))).log()
values = (1 + times.log()) * rarity[rows]
values /= torch.bincount(columns, values**2).sqrt()[columns]
shape = len(words), len(lines)"""

FACTORISE = """\
# SVD finds the table's main directions. Asking for twice as many as we keep makes them more exact.
table = torch.sparse_coo_tensor(torch.stack([rows, columns]), values, shape, check_invariants=True)
left, strengths, _ = torch.svd_lowrank(table, q=min(2 * DIM, *shape), niter=10)"""

SAVE = """\
vectors = {matrix}
with open('vectors.txt', 'w', encoding='utf-8') as file:
    print(len(words), DIM, file=file)
    for word, vector in zip(words, vectors.tolist()):
        print(word, *(f'{{number:.6g}}' for number in vector), file=file)"""
