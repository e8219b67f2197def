"""The zip file's entry: the launcher by its arguments, or else the job that is packed with it."""

import json
import os
import shutil
import signal
import tempfile
from contextlib import suppress
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from jungleboard.firmware.updates.onboard.places import Failure, say


def main(archive: str, arguments: list[str]) -> int:
    try:
        return _run(archive, arguments)
    except (Failure, BadZipFile) as error:
        reason = str(error)
    except OSError as error:
        reason = f"{error}; check that the Pi's disk has room and is writable"
    except KeyboardInterrupt:
        return 130
    with suppress(OSError):
        os.write(2, f"jungleboard: {reason}\n".encode())
    return 1


def _run(archive: str, arguments: list[str]) -> int:
    if arguments[:1] in (["launch"], ["command"]):
        from jungleboard.firmware.updates.onboard import launcher

        return launcher.launch() if arguments[0] == "launch" else launcher.command(arguments[1:])
    from jungleboard.firmware.updates.onboard import installer, updater

    signal.signal(signal.SIGHUP, signal.SIG_IGN)  # a dropped link must not leave the work half done
    with ZipFile(archive) as payload:
        job = json.loads(payload.read("job.json"))
        match job["do"]:
            case "facts" | "status" as question:
                say(json.dumps(updater.facts() if question == "facts" else updater.status()))
            case "deploy":
                updater.deploy(job, payload)
            case "rollback":
                updater.roll_back(job["force"])
            case "install" if job["dry_run"] or arguments == ["as-root"]:
                try:
                    installer.install(job, payload)
                finally:
                    if arguments:
                        shutil.rmtree(Path(archive).parent)
            case "install":
                # sudo may need the terminal for a password, so the job waits in a file.
                say(str(shutil.copyfile(archive, Path(tempfile.mkdtemp(), "install.pyz"))))
    return 0
