"""Trials of the physics against published figures, through the real systems."""
