"""What the player sees over the game: menus, dialogs and displays."""
