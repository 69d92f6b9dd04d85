"""The club in the full screen."""
