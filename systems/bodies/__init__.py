"""Trains seen from outside."""
