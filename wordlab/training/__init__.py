"""From a corpus and settings to weights: the loop, its checkpoints, and the count-based baselines."""
