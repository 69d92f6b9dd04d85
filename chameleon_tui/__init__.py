"""Life of a Chameleon at the terminal."""
