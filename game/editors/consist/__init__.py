"""The consist editor."""
