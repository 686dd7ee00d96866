"""Signals, traffic and game sessions."""
