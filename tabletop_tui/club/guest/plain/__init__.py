"""The club in plain mode."""
