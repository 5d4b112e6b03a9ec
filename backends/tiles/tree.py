"""The Huffman tree of hierarchical softmax. A word is predicted by the turns on its path, and common words have few."""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True, eq=False)
class Tree:
    nodes: np.ndarray  # [vocabulary, longest path] output rows, from the word up to the root, then -1
    labels: np.ndarray  # the same shape: the turn taken there, 1 or 0

    @classmethod
    def of(cls, counts: np.ndarray) -> "Tree":
        """`counts` descend, so words and merged nodes form two sorted queues and no heap is needed."""
        size = len(counts)
        weight = counts.tolist()  # the words, then the nodes as they are made
        parent, label = [-1] * (2 * size - 1), [0] * (2 * size - 1)
        word, node = size - 1, size
        for new in range(size, 2 * size - 1):
            merged = 0
            for turn in 1, 0:
                if word >= 0 and (node == new or weight[word] <= weight[node]):
                    lightest, word = word, word - 1
                else:
                    lightest, node = node, node + 1
                parent[lightest], label[lightest] = new, turn
                merged += weight[lightest]
            weight.append(merged)

        parents, labels = np.array(parent, np.int32), np.array(label, np.int8)
        at: np.ndarray = np.arange(size)
        path, turns = [], []
        while (parents[at] >= 0).any():  # -1 indexes the root, whose parent is -1 again
            turns.append(labels[at])
            at = parents[at]
            path.append(np.where(at >= 0, at - size, -1))
        return cls(np.stack(path, 1), np.stack(turns, 1))


@dataclass(frozen=True, eq=False)
class Branches:
    """The same tree with its words ranked from left to right, so that those below any node are a range of ranks."""

    rank: np.ndarray  # [vocabulary]
    path_lengths: np.ndarray  # [vocabulary]
    descents: np.ndarray  # [ranks, longest path] the nodes from the root down to each, then -1
    first: np.ndarray  # [output rows] the first rank below each node
    fork: np.ndarray  # the first rank that turns 1 there
    stop: np.ndarray  # one past its last rank. The last row is no node, so its range is empty

    @classmethod
    def of(cls, tree: Tree) -> "Branches":
        size, longest = tree.nodes.shape
        lengths = (tree.nodes >= 0).sum(1, keepdims=True)
        backwards = (lengths - 1 - np.arange(longest)) % longest  # the padding stays at the end
        nodes = np.take_along_axis(tree.nodes, backwards, 1)
        labels = np.take_along_axis(tree.labels, backwards, 1)
        words = np.lexsort(labels.T[::-1])  # by the first turn, then the second, ...
        nodes, labels = nodes[words], labels[words]

        ranks, depths = np.nonzero(nodes >= 0)
        visited = nodes[ranks, depths]
        first = np.full(size, size)
        np.minimum.at(first, visited, ranks)
        stop = first + np.bincount(visited, minlength=size)
        fork = stop - np.bincount(visited[labels[ranks, depths] == 1], minlength=size)
        return cls(np.argsort(words).astype(np.int32), lengths[:, 0], nodes, *np.array([first, fork, stop], np.int32))

    def visited_by(self, words: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """For [tiles, centres] words: each tile's distinct nodes; and as [tiles, centres, nodes], who visits them and
        who turns 1 there."""
        ranks = self.rank[words]
        paths = self.descents.take(np.sort(ranks), axis=0)  # [tiles, centres, longest path]
        is_new = paths >= 0
        is_new[:, 1:] &= paths[:, 1:] != paths[:, :-1]  # words that share a node are now next to each other
        sizes = is_new.reshape(len(words), -1).sum(1, keepdims=True)
        nodes = np.full((len(words), sizes.max()), len(self.rank) - 1, np.int32)
        nodes[np.arange(sizes.max()) < sizes] = paths[is_new]

        ranks = ranks[:, :, None]
        before_stop = ranks < self.stop.take(nodes)[:, None]
        visits = before_stop & (ranks >= self.first.take(nodes)[:, None])
        turns = before_stop & (ranks >= self.fork.take(nodes)[:, None])
        return nodes, visits.astype(np.float32), turns.astype(np.float32)

    def below(self, by_word: np.ndarray) -> np.ndarray:
        """For each node, the sum over the words below it."""
        by_rank = np.zeros(len(by_word) + 1)
        by_rank[1 + self.rank] = by_word
        running = np.cumsum(by_rank)
        return running[self.stop] - running[self.first]
