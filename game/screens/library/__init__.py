"""The library screens."""
