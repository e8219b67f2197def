"""Stands in for the commands that would change this machine's users, packages and services.

scripts/guest/drill.py runs the real ones.
"""

import json
import os
import sys
from pathlib import Path

name, *arguments = sys.argv[1:]
path = Path(os.environ["JUNGLEBOARD_ROOT"], "system.json")
system = json.loads(path.read_text()) if path.exists() else {"packages": [], "groups": None, "units": []}
words = [word for word in arguments if not word.startswith("-")]
match name, words:
    case "dpkg-query", [_, package]:
        print("installed" if package in system["packages"] else "", end="")
    case "apt-get", ["install", *packages]:
        system["packages"] += packages
    case "useradd", _:
        system["groups"] = []
    case "usermod", [groups, _]:
        system["groups"] += groups.split(",")
    case "id", []:
        print("root")
    case "id", _:
        print(*system["groups"]) if system["groups"] is not None else sys.exit(1)
    case "getent", _:
        print("there")
    case "install", _:
        Path(arguments[-1]).mkdir(parents=True)
    case "systemctl", ["enable" | "disable" as how, *units]:
        system["units"] = units if how == "enable" else []
    case "systemctl", ["is-enabled" | "is-active", unit]:
        sys.exit(unit not in system["units"])
if name in ("apt-get", "useradd", "usermod", "systemctl"):
    path.with_suffix(".draft").write_text(json.dumps(system))
    path.with_suffix(".draft").replace(path)
