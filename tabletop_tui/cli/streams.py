"""The standard streams, made fit for whatever they are connected to."""

import io
import os
import sys


def prepare_streams(command: str) -> None:
    if sys.stdout is None:
        sys.exit(f"{command}: standard output is closed.")
    sys.stdin = sys.stdin or open(os.devnull)  # noqa: SIM115
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper) and stream.errors != "replace":  # Once read, it cannot be set again.
            stream.reconfigure(errors="replace")
