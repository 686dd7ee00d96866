"""Turning consists into trains of car entities."""
