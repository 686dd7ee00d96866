"""The cab and its items."""
