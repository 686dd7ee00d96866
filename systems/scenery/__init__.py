"""The land, and what stands on it."""
