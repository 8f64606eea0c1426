"""Exporting and erasing what is kept about customers."""
