"""The choices that the tile game's rule sheet leaves open."""

from msgspec import Struct
from msgspec.structs import replace

from jungleboard.engine.errors import Unreadable
from jungleboard.engine.position import Rule
from jungleboard.engine.words import one_of, parse_choice, parse_number, parse_on_off, quoted

USUAL_RULES = {"table": "endless", "own-turn-win": "off", "max-slides": "40", "stalemate": "draw"}


class HouseRules(Struct, frozen=True):
    table: int | None = None  # cells along a side
    own_turn_win: bool = False
    max_slides: int = 40
    largest_group_wins: bool = False  # a stalemate

    def changed(self, rule: Rule) -> "HouseRules":
        match rule.name:
            case "table":
                return replace(self, table=_parse_table(rule.value))
            case "own-turn-win":
                return replace(self, own_turn_win=parse_on_off(rule.value, rule.name))
            case "max-slides":
                return replace(self, max_slides=parse_number(rule.value, rule.name, 1, 1000))
            case "stalemate":
                values = {"draw": False, "largest-group": True}
                return replace(
                    self, largest_group_wins=parse_choice(rule.value, "a value of stalemate", values)
                )
        raise Unreadable(f"the tile game has no house rule {quoted(rule.name)}; write {one_of(USUAL_RULES)}")


def _parse_table(word: str) -> int | None:
    if word == "endless":
        return None
    size = parse_number(word, "a table that is not 'endless'", 1, 999)
    if size % 2 == 0:
        raise Unreadable(f"the start tile lies in the middle, so a table's size is odd; try {size + 1}")
    return size
