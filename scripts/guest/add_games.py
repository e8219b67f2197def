"""Run in the guest: fills the store with fifty copies of the record that is given."""

import sys
from pathlib import Path

from jungleboard.engine import read_record
from jungleboard.firmware.saved import saved_game
from jungleboard.firmware.store.store import Store

store, record = Store(Path(sys.argv[1], "store.db")), read_record(sys.argv[2].replace(";", "\n"))
store.save([saved_game(number, record, {}) for number in range(1, 51)], [])
store.close()
