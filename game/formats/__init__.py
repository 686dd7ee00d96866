"""Readers and writers of the files that users type and store."""
