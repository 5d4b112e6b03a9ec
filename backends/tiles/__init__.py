"""What every back end but Gensim shares: the sampling, the tiles, the damping and the tree."""

from backends.tiles.matrices import Tiles
from backends.tiles.trainers import TileTrainer

__all__ = ["TileTrainer", "Tiles"]
