"""A small 3D studio that paints the stock cabs and their levers."""
