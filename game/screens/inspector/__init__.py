"""The inspector, and the window's side of mods and hot reload."""
