"""Palettes, and the canvas that every widget draws on."""
