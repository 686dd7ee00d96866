"""Data only: dataclasses and column views, a file a subject."""
