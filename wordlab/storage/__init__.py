"""What lasts: the store, a run and its manifest, and files that are replaced whole or not at all."""
