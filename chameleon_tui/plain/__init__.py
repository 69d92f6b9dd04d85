"""Life of a Chameleon in plain mode."""
