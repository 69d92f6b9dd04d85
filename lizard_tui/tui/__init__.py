"""Leaping Lizards on the full screen."""
