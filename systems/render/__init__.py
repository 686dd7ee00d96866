"""Drawing the world."""
