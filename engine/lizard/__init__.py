"""Leaping Lizards."""
