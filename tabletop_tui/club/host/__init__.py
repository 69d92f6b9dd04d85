"""The host's side: opening the club or a party, the host's terminal, and closing again."""
