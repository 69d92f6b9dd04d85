"""What runs when no command is named: the start screen, a new game or a saved one."""

from .invocation import Invocation


def run(call: Invocation) -> None:
    launcher = call.launcher
    if call.args.resume is not None:
        call.show(launcher.resume(call.resume))
    elif call.players:
        call.settings.skip_setup()
        call.show(launcher.new_game(call.players))
    else:
        call.show(None)
