"""The inspector screens."""
