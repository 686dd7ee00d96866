"""The cab editor."""
