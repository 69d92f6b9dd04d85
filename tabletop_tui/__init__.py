"""What any board game needs at a terminal. It knows neither game."""

__version__ = "1.2.0"
