"""The weather, and the state of the rail that follows from it."""
