"""The vehicle editor."""
