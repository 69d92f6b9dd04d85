"""What runs in a guest's own process: the lobby, and a seat at a table of the server's."""
