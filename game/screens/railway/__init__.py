"""The railway screens."""
