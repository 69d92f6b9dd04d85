"""Life of a Chameleon."""
