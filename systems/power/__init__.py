"""Sources of power, transmissions and interlocks."""
