"""The review of a finished game: each player's chance to win, and what each turn's choices did to it."""
