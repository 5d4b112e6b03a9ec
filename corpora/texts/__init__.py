"""The texts of the built-in corpora."""
