"""The workshop: editors that write the same plain files that a person would type."""
