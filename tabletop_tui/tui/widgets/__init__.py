"""The widgets that both games use."""
