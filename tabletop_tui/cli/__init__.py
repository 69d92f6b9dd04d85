"""The command line: its arguments and commands, and how a run ends."""
