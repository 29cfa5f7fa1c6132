"""Reads single keys from the terminal."""

import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

import click

_ENDING_SIGNALS = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)
]

if sys.platform == "win32":

    def read_key(prompt: str) -> str:
        click.echo(prompt, nl=False)
        return click.getchar()

else:
    import termios
    import tty

    def read_key(prompt: str) -> str:
        """Raises EOFError without a terminal. `click.getchar` would drop keys typed ahead."""
        terminal = sys.stdin.fileno()
        try:
            modes = termios.tcgetattr(terminal)
            try:
                tty.setcbreak(terminal, termios.TCSANOW)
                click.echo(prompt, nl=False)
                key = os.read(terminal, 1)
            finally:
                termios.tcsetattr(terminal, termios.TCSANOW, modes)
        except (OSError, termios.error):
            raise EOFError from None
        if key in (b"", b"\x04"):
            raise EOFError
        return key.decode("latin-1")


@contextmanager
def undisturbed() -> Iterator[None]:
    before = _handle_with(signal.SIG_IGN)
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


def until_stopped(action: Callable[[], None]) -> None:
    """Within `undisturbed`, lets Ctrl-C, Ctrl-D, a closed terminal or `kill` end just `action`."""
    with suppress(KeyboardInterrupt, EOFError, OSError):
        try:
            _handle_with(_interrupt_once)
            action()
        finally:
            _handle_with(signal.SIG_IGN)
    if not sys.stdout.isatty():
        # Output to a closed terminal fails, and must not keep the files from being written.
        with open(os.devnull, "wb") as nowhere:
            for stream in (sys.stdout, sys.stderr):
                os.dup2(nowhere.fileno(), stream.fileno())


def _interrupt_once(*_: object) -> None:
    _handle_with(signal.SIG_IGN)
    raise KeyboardInterrupt


def _handle_with(handler: Any) -> dict[int, Any]:
    return {number: signal.signal(number, handler) for number in _ENDING_SIGNALS}
