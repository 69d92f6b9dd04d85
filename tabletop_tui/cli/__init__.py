"""The command line: its arguments, and one file to a command."""
