"""Connections, their terminals, and the processes behind them: guests' screens and bots."""
