"""One ssh server for a club, or for one party: members, their tables and their talk."""
