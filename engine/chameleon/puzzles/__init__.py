"""One-turn puzzles: how they are solved, and how they are found in games between bots."""
