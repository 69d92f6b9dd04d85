"""Measures the real commands in a real pseudo-terminal. `python -m benchmarks` runs it all."""
