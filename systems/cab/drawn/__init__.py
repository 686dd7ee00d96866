"""Dials, levers, switches, lamps and displays, drawn at whatever size they are needed."""
