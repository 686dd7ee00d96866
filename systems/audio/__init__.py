"""Sound that follows the physics."""
