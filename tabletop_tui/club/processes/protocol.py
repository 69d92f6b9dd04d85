"""What the server and the fork server say to each other."""

import struct
from enum import IntEnum

ORDER = struct.Struct("!QB")
"""A child's number and, with file descriptors, the program to start; without any, the signal to send it."""
ENDED = struct.Struct("!Qi")
"""A child's number and its exit status, which is negative for a signal."""


class Program(IntEnum):
    SCREEN = 0
    BOTS = 1
