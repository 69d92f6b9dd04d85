"""Saves, settings and logs on the disk."""
