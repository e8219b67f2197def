"""The models against their data sheets, without the drivers."""

import pytest

from jungleboard.sim.electronics.chain import ChainModel, SpiModel
from jungleboard.sim.electronics.pn532 import Pn532Model
from tests.boards import REFERENCE

hex_ = bytes.fromhex
WAKE, ACK, NACK = hex_("55 55 00 00 00"), hex_("00 00 ff 00 ff 00"), hex_("00 00 ff ff 00 00")
GET_VERSION, VERSION = hex_("00 00 ff 02 fe d4 02 2a 00"), hex_("00 00 ff 06 fa d5 03 32 01 06 07 e8 00")
NORMAL_MODE, LIST_ONE = hex_("00 00 ff 03 fd d4 14 01 17 00"), hex_("00 00 ff 04 fc d4 4a 01 00 e1 00")
SYNTAX_ERROR = hex_("00 00 ff 01 ff 7f 81 00")


@pytest.fixture
def chip():
    chip = Pn532Model()
    chip.exchange(WAKE + NORMAL_MODE)
    return chip


def test_the_pn532_sleeps_until_it_is_woken_and_again_after_a_reset():
    chip = Pn532Model()
    assert chip.exchange(GET_VERSION) == b""
    assert chip.exchange(WAKE + GET_VERSION) == ACK + VERSION
    chip.set_reset_line(False)
    assert chip.exchange(WAKE + GET_VERSION) == b""
    chip.set_reset_line(True)
    assert chip.exchange(GET_VERSION) == b""


def test_it_takes_a_frame_byte_by_byte(chip):
    assert b"".join(chip.exchange(bytes([byte])) for byte in GET_VERSION * 2) == (ACK + VERSION) * 2


def test_a_bad_checksum_gets_silence_an_unknown_command_an_error_and_a_nack_the_answer_again(chip):
    assert chip.exchange(hex_("00 00 ff 02 fe d4 02 2b 00")) == b""
    assert chip.exchange(hex_("00 00 ff 02 fd d4 02 2a 00")) == b""
    assert chip.exchange(hex_("00 00 ff 02 fe d4 fe 2e 00")) == ACK + SYNTAX_ERROR
    assert chip.exchange(GET_VERSION + NACK) == ACK + VERSION + VERSION


@pytest.mark.parametrize(
    ("meanwhile", "answer"), [(b"", "00 00 ff 0c f4 d5 4b 01 01 00 44 00 04 01 02 03 04 8c 00"), (ACK, "")]
)
def test_by_default_it_searches_until_a_tag_comes_or_the_host_aborts(chip, meanwhile, answer):
    assert chip.exchange(LIST_ONE + meanwhile) == ACK
    chip.tags = (hex_("01 02 03 04"),)
    assert chip.exchange(b"") == hex_(answer)


def spi_bytes(data):
    return bytes(0xF0 if byte >> bit & 1 else 0xC0 for byte in data for bit in range(7, -1, -1))


def lit(baudrate=6_400_000, buffer=4096, powered=True):
    chain = ChainModel(REFERENCE)
    chain.set_supply(powered)
    spi = SpiModel(chain, buffer)
    spi.configure(baudrate)
    spi.write(spi_bytes([1, 2, 3, 4, 5, 6]))
    return chain.colours()[:3]


def test_the_chain_takes_green_first_and_three_bytes_for_each_led():
    assert lit() == [(2, 1, 3), (5, 4, 6), (0, 0, 0)]


def test_a_pause_in_a_frame_starts_the_chain_over():
    assert lit(buffer=24) == [(5, 4, 6), (0, 0, 0), (0, 0, 0)]


def test_it_stays_dark_without_a_supply_or_with_pulses_of_the_wrong_length():
    assert lit(powered=False) == lit(baudrate=1_000_000) == [(0, 0, 0)] * 3
