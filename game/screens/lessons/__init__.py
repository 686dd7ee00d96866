"""The lessons screens."""
