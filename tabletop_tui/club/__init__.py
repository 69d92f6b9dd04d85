"""Play over ssh."""
