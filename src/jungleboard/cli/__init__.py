"""The `jungleboard` command. Each command imports what it needs only when it is run."""

import os
import sys
from collections.abc import Sequence
from importlib import import_module

from jungleboard.cli.arguments import parse_arguments
from jungleboard.cli.files import FileError
from jungleboard.engine import GameError
from jungleboard.firmware.store.schema import StoreError
from jungleboard.firmware.updates.errors import UpdateError
from jungleboard.hardware.errors import HardwareError


def main(argv: Sequence[str] | None = None) -> int:
    arguments = parse_arguments(argv)
    try:
        import_module(f"jungleboard.cli.{arguments.command}").main(arguments)
        sys.stdout.flush()
    except (FileError, GameError, HardwareError, StoreError, UpdateError) as error:
        print(f"jungleboard: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader has gone, as `head` does. Python would complain again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    return 0
