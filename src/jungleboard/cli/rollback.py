"""`jungleboard rollback`"""

from argparse import Namespace

from jungleboard.firmware.updates.link import Link


def main(arguments: Namespace) -> None:
    Link(arguments.host).do({"do": "rollback", "force": arguments.force})
