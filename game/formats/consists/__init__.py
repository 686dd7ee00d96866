"""Consist, segment and train files."""
