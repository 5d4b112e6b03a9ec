"""Text in, integer ids out: reading, tokenising, the vocabulary and the built-in corpora."""
