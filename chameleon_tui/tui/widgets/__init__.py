"""The widgets of Life of a Chameleon."""
