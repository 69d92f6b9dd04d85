"""Leaping Lizards in plain mode."""
