"""`jungleboard restore`"""

from argparse import Namespace

from jungleboard.cli.backup import contents
from jungleboard.cli.boards import shipped_name
from jungleboard.cli.files import save
from jungleboard.cli.stores import open_store, store_path
from jungleboard.firmware.store.backup import restore


def main(arguments: Namespace) -> None:
    path = store_path(arguments)
    aside = restore(arguments.file, path)
    with open_store(arguments) as store:
        print(f"Restored {contents(store)}.")
        text = store.board_file()
    if aside:
        print(f"The store that was here is now {aside}.")
    if text and (name := shipped_name(text)) != "reference":
        if name is None:
            save(own := path.with_name("restored-board.toml"), text)
        print(f"Run this board with --board {name or own}")
