"""Installs Jungleboard in a qemu guest with a real systemd, and pulls its plug during updates.

As root on Debian 12: .venv/bin/python scripts/guest/drill.py FOLDER
"""

import os
import shlex
import shutil
import socket
import subprocess
import sys
import time
from argparse import ArgumentParser
from pathlib import Path
from zipfile import ZipFile

sys.path.insert(0, str(Path(__file__).parents[2]))

from jungleboard.firmware.updates.libraries import Target, libraries
from jungleboard.firmware.updates.wheel import build_wheel
from tests.wheels import changed_wheel

HERE = Path(__file__).parent
WON = (
    "game race; rule coconuts 1; player red; player blue; roll 2 5 5 1; monkey hut 5; monkey 5 5; "
    "roll 1 1 1 1; tiger 1; roll 2 5 5 1; monkey 10 5; monkey 15 5"
)
ANSWERED = (
    r"""grep -q $(grep number /opt/jungleboard/request.json | cut -d'"' -f4)\": """
    "/var/lib/jungleboard/state.json"
)
BEGAN = time.monotonic()


def report(text: str) -> None:
    print(f"[{time.monotonic() - BEGAN:5.0f} s] {text}", flush=True)


class Guest:
    def __init__(self, folder: Path) -> None:
        self.folder, self._qemu = folder, None
        with socket.create_server(("127.0.0.1", 0)) as free:
            self._port = free.getsockname()[1]
        subprocess.run(
            ["qemu-img", "create", "-qf", "qcow2", "-F", "raw", "-b", "disk.img", "card.qcow2"],
            cwd=folder,
            check=True,
        )
        # The commands use whichever ssh is first on the PATH.
        options = (
            f"-F none -i {shlex.quote(str(folder / 'key'))} -p {self._port} -o LogLevel=ERROR "
            "-o StrictHostKeyChecking=no -o UserKnownHostsFile=/dev/null -o KexAlgorithms=curve25519-sha256"
        )
        (ssh := folder / "bin/ssh").parent.mkdir(exist_ok=True)
        ssh.write_text(f'#!/bin/sh\nexec {shutil.which("ssh")} {options} "$@"\n')
        ssh.chmod(0o755)
        os.environ["PATH"] = f"{ssh.parent}:{os.environ['PATH']}"

    def switch_on(self) -> None:
        self._qemu = subprocess.Popen(
            [
                *shlex.split(
                    "qemu-system-x86_64 -accel tcg -cpu max -m 512 -display none -serial file:console.log"
                ),
                *(
                    "-kernel",
                    "kernel",
                    "-initrd",
                    "initrd",
                    "-append",
                    "root=/dev/vda rw console=ttyS0 quiet mitigations=off",
                ),
                *("-drive", "file=card.qcow2,if=virtio"),
                *("-nic", f"user,model=virtio,restrict=on,hostfwd=tcp:127.0.0.1:{self._port}-:22"),
            ],
            cwd=self.folder,
            stdin=subprocess.DEVNULL,
        )
        self.wait_until("true")

    def pull_the_plug(self) -> None:
        if self._qemu:
            self._qemu.kill()
            self._qemu.wait()

    def run(self, command: str, given: str = "") -> str:
        ssh = ["ssh", "-o", "ConnectTimeout=10", "pi@127.0.0.1", command]
        done = subprocess.run(ssh, input=given, capture_output=True, text=True, timeout=600, check=False)
        if done.returncode:
            raise ChildProcessError(f"{command}: {done.stdout} {done.stderr}")
        return done.stdout.strip()

    def wait_until(self, command: str) -> str:
        end = time.monotonic() + 400
        while True:
            try:
                return self.run(command)
            except ChildProcessError:
                if time.monotonic() > end:
                    raise
                time.sleep(2)

    def wait_for_the_board(self) -> str:
        """The release that scans, by its own word to systemd."""
        return self.wait_until(
            "for i in $(seq 60); do systemctl -q is-active jungleboard && "
            "systemctl show -P StatusText jungleboard | grep ', idle' && exit; sleep 2; done; false"
        ).partition(",")[0]

    def wait_until_off(self) -> None:
        assert self._qemu and self._qemu.wait(300) == 0


def jungleboard(*arguments: object) -> list[str]:
    return [sys.executable, "-m", "jungleboard", str(arguments[0]), "pi@127.0.0.1", *map(str, arguments[1:])]


def in_the_release(guest: Guest, release: str, program: str, argument: str = "") -> str:
    store = "/var/lib/jungleboard/stores/1"
    command = (
        f"cd /tmp; sudo /opt/jungleboard/releases/{release}/bin/python - {store} {shlex.quote(argument)}"
    )
    return guest.run(command, (HERE / program).read_text())


def games(guest: Guest) -> str:
    """From the file itself, since the commands would mend any damage."""
    return guest.run(
        "python3 -",
        "import json, sqlite3\n"
        "store = json.load(open('/var/lib/jungleboard/state.json'))['store']\n"
        "database = sqlite3.connect(f'/var/lib/jungleboard/stores/{store}/store.db')\n"
        "for query in ('PRAGMA integrity_check', 'SELECT record FROM games', 'SELECT * FROM settings'):\n"
        "    print(database.execute(query).fetchall())\n",
    )


def first_steps(guest: Guest) -> None:
    subprocess.run(jungleboard("install", "--sim", "--yes"), check=True)
    release = guest.wait_for_the_board()
    user = guest.run("stat -c %U /proc/$(systemctl show -P MainPID jungleboard)")
    report(f"Installed with no network: {release} runs as {user}.")
    guest.run("jungleboard settings coconuts 2; sudo systemctl stop jungleboard")
    in_the_release(guest, release, "add_games.py", WON)
    report(f"Real gpiozero and lgpio: {in_the_release(guest, release, 'real_gpio.py')}")

    guest.run("sudo systemctl start jungleboard")
    guest.run("sudo kill -STOP $(cat /proc/$(systemctl show -P MainPID jungleboard)/task/*/children)")
    guest.wait_until("[ $(systemctl show -P NRestarts jungleboard) = 1 ]")
    assert guest.wait_for_the_board() == release and "Watchdog timeout" in guest.run(
        "sudo journalctl -u jungleboard"
    )
    report("A board whose scans stopped was restarted by systemd's watchdog.")

    subprocess.run(["ssh", "pi@127.0.0.1", "sudo -u jungleboard touch /run/jungleboard/halt"], check=False)
    guest.wait_until_off()
    report("The service's own user has shut the machine down.")
    guest.switch_on()
    assert guest.wait_for_the_board() == release
    report("After a boot, the board is up.")


def power_cuts(guest: Guest, cuts: int) -> None:
    wheel, before = build_wheel().content, games(guest)
    assert "'ok'" in before and before.count("monkey 15 5") == 50 and "coconuts" in before

    def deploy(number: int) -> "subprocess.Popen[str]":
        """It returns once the files begin to go."""
        path = guest.folder / "next.whl"
        path.write_bytes(changed_wheel(wheel, version=f"1.{number}"))
        process = subprocess.Popen(
            jungleboard("deploy", "--wheel", path),
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        next(line for line in process.stdout if line.startswith("Sending"))
        return process

    process, began = deploy(0), time.monotonic()
    ending, takes = process.communicate()[0], time.monotonic() - began
    assert process.returncode == 0 and games(guest) == before, ending
    report(f"An update takes {takes:.0f} s. {ending.splitlines()[-1]}")
    release = guest.wait_for_the_board()
    for cut in range(1, cuts + 1):
        process = deploy(cut)
        time.sleep(takes * cut / cuts)
        guest.pull_the_plug()
        process.terminate()
        said = [line for line in process.communicate()[0].splitlines() if not line.startswith("jungleboard")]
        guest.switch_on()
        first = guest.wait_for_the_board()
        guest.wait_until(ANSWERED)
        old, release = release, guest.wait_for_the_board()
        assert (
            {first, release} <= {old, release}
            and release.startswith((old, f"1.{cut}-"))
            and games(guest) == before
        )
        which = "old" if release == old else "new"
        report(f"Cut {cut}, after '{(said or ['Sending'])[-1][:24]}': the {which} one runs, with its games.")


def on_arm64(folder: Path) -> None:
    wheel, lib = build_wheel(), folder / "arm64-lib"
    shutil.rmtree(lib, ignore_errors=True)
    (folder / "own.whl").write_bytes(wheel.content)
    for path in [folder / "own.whl", *libraries(wheel.lock, Target("3.11.2", "aarch64", "2.36"))[:-1]]:
        ZipFile(path).extractall(lib)
    root = folder / "arm64"
    for game in ("fever", "race"):
        command = [
            "qemu-aarch64-static",
            "-L",
            root,
            root / "usr/bin/python3.11",
            "-m",
            "jungleboard",
            "sim",
            "--game",
            game,
            "--seed",
            "1",
            "--json",
        ]
        result = subprocess.run(
            command,
            env={"PYTHONPATH": lib},
            cwd=lib,
            capture_output=True,
            text=True,
            check=True,
            executable=shutil.which(command[0]),
        ).stdout
        assert '"finished": 1' in result and '"misread": 0' in result
        report(f"On arm64 Python, {game}: {result.strip()}")


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="for the guest's files, about 4 GB")
    parser.add_argument("--cuts", type=int, default=20)
    options = parser.parse_args()
    subprocess.run([HERE / "build", options.folder], check=True)
    on_arm64(options.folder.resolve())
    the_guest = Guest(options.folder.resolve())
    try:
        the_guest.switch_on()
        report("The guest has booted.")
        first_steps(the_guest)
        power_cuts(the_guest, options.cuts)
    finally:
        the_guest.pull_the_plug()
    report("All is well.")
