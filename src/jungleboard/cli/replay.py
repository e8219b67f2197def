"""`jungleboard replay`"""

import json
from argparse import Namespace

from jungleboard.cli.diagrams import diagram
from jungleboard.cli.files import MAX_RECORD_KB, load
from jungleboard.engine import read_record


def main(arguments: Namespace) -> None:
    position = load(arguments.file, "a record", MAX_RECORD_KB, read_record).position
    print(json.dumps(position.describe()) if arguments.json else diagram(position))
