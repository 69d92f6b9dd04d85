"""Life of a Chameleon on the full screen."""
