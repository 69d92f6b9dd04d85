"""The transport: connections, their terminals and the host key."""
