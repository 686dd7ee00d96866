"""The track graph: places on it, and its points."""
