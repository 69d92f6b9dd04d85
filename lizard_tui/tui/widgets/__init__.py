"""The widgets of Leaping Lizards."""
