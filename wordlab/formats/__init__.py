"""Files that other tools read and write: vectors, test questions and CSV."""
