"""The doctor's round: lights, buzzer, reader, and then every switch."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from jungleboard.firmware.doctor.diagnosis import Diagnosis, Seen
from jungleboard.firmware.doctor.findings import Finding
from jungleboard.firmware.doctor.lights import Lights
from jungleboard.firmware.doctor.maker import NO, YES, Maker, Say
from jungleboard.firmware.doctor.walk import POLL, Walk
from jungleboard.firmware.prompts import Cue
from jungleboard.firmware.senses.pad import POLES
from jungleboard.firmware.sound import TUNES
from jungleboard.hardware.board import PAD, Board, Switch, hall_of
from jungleboard.hardware.drivers import Drivers
from jungleboard.hardware.rewiring import with_switches

READER_WAKES = 3.0  # seconds in which a reader has answered, or has been given up
MOST_ODD = 40  # switches that are visited again; more than that are no slips
MOST_VISITS = 8


class Report(NamedTuple):
    findings: list[Finding]
    as_built: Board  # the board file, with whatever is only wired differently put right


def examine(board: Board, drivers: Drivers, maker: Maker, with_trials: bool = False) -> Report:
    lights = Lights(board, drivers.leds, maker)
    walk = Walk(drivers, lights, maker)
    drivers.reader.expect(True)
    walk.clear_the_board()
    can_lead = lights.check()
    findings = [*_buzzer(board, drivers, maker), *_reader(drivers, maker)]
    if not can_lead:
        return Report([*lights.findings, *findings], board)
    diagnosis = _switches(walk, lights)
    if drivers.reader.tags is not None and not walk.read_a_tag:
        findings.append(Finding("unread-tag", PAD, "The reader answers, but found no tag."))
    findings = [*lights.findings, *findings, *diagnosis.findings]
    if with_trials and not findings:
        findings += _trials(drivers, lights, maker)
    as_built = with_switches(lights.board, diagnosis.cells)
    return Report(findings, replace(as_built, matrix=replace(board.matrix, test_row=diagnosis.test_row)))


def _buzzer(board: Board, drivers: Drivers, maker: Maker) -> Iterator[Finding]:
    if (pin := board.sound.buzzer_pin) is not None:
        for hertz, seconds in (*TUNES[Cue.WON], (None, 0)):
            drivers.buzzer.sound(hertz)
            maker.wait(seconds)
        if maker.ask(Say.TUNE, (YES, NO)) == NO:
            yield Finding("silent-buzzer", f"GPIO {pin}", "It was not heard.")


def _reader(drivers: Drivers, maker: Maker) -> Iterator[Finding]:
    for _ in range(round(READER_WAKES / POLL)):
        maker.wait(POLL)
    if drivers.reader.tags is None:
        yield Finding("silent-reader", PAD, "The PN532 does not answer.")


def _switches(walk: Walk, lights: Lights) -> Diagnosis:
    walk.visit_all()
    for _ in range(MOST_VISITS):
        diagnosis = Diagnosis(lights.board, walk.resting, walk.seen())
        if len(diagnosis.odd) > MOST_ODD or not walk.visit_again(diagnosis.odd):
            break
    # A strip that runs backwards looks like swapped switches, and a mirrored chain like swapped columns.
    wirings = (diagnosis.by_lines, dict(lights.board.switches()))
    readings = [_other_sites(lights.board, cells, walk.seen()) for cells in wirings]
    walk.move(lights.explain(*readings[: 1 if readings[0] == readings[1] else 2]))
    return Diagnosis(lights.board, walk.resting, walk.seen())


def _other_sites(board: Board, cells: Mapping[str, Switch], seen: Mapping[str, Seen]) -> dict[str, str]:
    """For each site whose light led to another site's reed, that site."""
    by_cell = {frozenset([cells[site]]): site for site in board.sites}
    others = {site: other for site in board.sites if (other := by_cell.get(seen[site].closed, site)) != site}
    # One reed among them may be dead. Its light is then the one left over.
    lights, reeds = set(others.values()) - others.keys(), others.keys() - others.values()
    return others | ({lights.pop(): reeds.pop()} if len(lights) == len(reeds) == 1 < len(others) else {})


def _trials(drivers: Drivers, lights: Lights, maker: Maker) -> Iterator[Finding]:
    """The lights follow the switches, and the maker tries how much they put up with."""
    maker.tell(Say.TRY)
    while not maker.wait(POLL):
        closed = drivers.matrix.scan()
        sites = closed & lights.board.sites.keys()
        pad = {PAD: "green"} if drivers.reader.tags and len(closed & POLES) == 1 else {}
        lights.show({site: "blue" if hall_of(site) in closed else "green" for site in sites} | pad)
    if maker.ask(Say.HELD, (YES, NO)) == NO:
        yield Finding("weak-sensing", "the test piece", "A trial failed.")
