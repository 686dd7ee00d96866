"""The Options window and its pages."""
