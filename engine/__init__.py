"""Rules and matches. Nothing here knows of a terminal."""
