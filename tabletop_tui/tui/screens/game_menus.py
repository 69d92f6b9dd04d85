"""The dialogs through which a game is left. The style sheet tells them apart."""

from .dialog import MenuDialog


class GameMenu(MenuDialog):
    pass


class Unsaved(MenuDialog):
    pass
