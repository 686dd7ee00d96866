"""The shunting screens."""
