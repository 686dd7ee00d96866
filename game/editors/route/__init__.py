"""The route editor."""
