"""All behaviour, a system a file, in folders by subject."""
