"""Leaping Lizards at the terminal."""
