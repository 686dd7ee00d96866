"""The app, its phases, clocks and registries."""
