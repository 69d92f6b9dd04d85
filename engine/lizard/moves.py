"""The one decision of the game."""

from ..game import BaseMove
from .components import Creature


class Pick(BaseMove, frozen=True):
    creature: Creature
