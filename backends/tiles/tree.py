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
