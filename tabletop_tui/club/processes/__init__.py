"""The processes beside the server: guests' screens and bots, forked from one that holds no secret."""
