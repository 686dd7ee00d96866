"""The automatic driver."""
