"""The choices that the race leaves to each family."""

from msgspec import Struct
from msgspec.structs import replace

from jungleboard.engine.errors import Unreadable
from jungleboard.engine.position import Rule
from jungleboard.engine.words import one_of, parse_number, parse_on_off, quoted

USUAL_RULES = {"all-dice": "on", "touch-move": "on", "coconuts": "3"}


class HouseRules(Struct, frozen=True):
    all_dice: bool = True
    touch_move: bool = True
    coconuts: int = 3

    def changed(self, rule: Rule) -> "HouseRules":
        match rule.name:
            case "all-dice":
                return replace(self, all_dice=parse_on_off(rule.value, rule.name))
            case "touch-move":
                return replace(self, touch_move=parse_on_off(rule.value, rule.name))
            case "coconuts":
                return replace(self, coconuts=parse_number(rule.value, rule.name, 1, 99))
        raise Unreadable(f"the race has no house rule {quoted(rule.name)}; write {one_of(USUAL_RULES)}")
