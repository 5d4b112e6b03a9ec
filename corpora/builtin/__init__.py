"""The texts that have names: synthetic ones, and downloads."""
