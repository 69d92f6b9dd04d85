"""One-turn puzzles: how they are found in games between bots, and the book of those that were."""
