"""What a family can choose: house rules, light, sound, language and each seat's help."""

from collections.abc import Mapping

from jungleboard.engine import GAMES, Rule
from jungleboard.engine.words import parse_choice, parse_number
from jungleboard.hardware.board import COLOURS

Settings = Mapping[str, str]  # every one of them, as it is typed

ALWAYS, ON_HELP, NEVER = "on", "on-help", "off"  # when a seat is shown a tapped tile's spots
LANGUAGES = ("en", "da")

DEFAULTS: Settings = {
    "brightness": "100",
    "palette": "usual",
    "sound": "on",
    "volume": "100",
    "speech": "off",
    "language": "en",
    **{f"help-{colour}": ALWAYS for colour in COLOURS},
    **{name: value for game in GAMES.values() for name, value in game.usual_rules.items()},
}
CHOICES = {
    "brightness": "10 to 100 per cent",
    "palette": "usual, colour-blind",
    "sound": "on, off",
    "volume": "10 to 100 per cent",
    "speech": "off, on: it says what to do, with espeak-ng",
    "language": "en, da",
    **{
        f"help-{colour}": f"on, on-help, off: a tapped tile's spots, for the {colour} seat"
        for colour in COLOURS
    },
    "table": "endless, or an odd number from 5: how much of the grid the tile game uses",
    "own-turn-win": "off, on: only the mover can win the tile game",
    "max-slides": "1 to 1000: slides before the tile game ends",
    "stalemate": "draw, largest-group: how the tile game then ends",
    "all-dice": "on, off: all of the red die's moves must be made",
    "touch-move": "on, off: a figure that is touched must move",
    "coconuts": "1 to 99: how many win the race",
}
_WORDS = {
    "palette": ("usual", "colour-blind"),
    "sound": ("on", "off"),
    "speech": ("on", "off"),
    "language": LANGUAGES,
    **{f"help-{colour}": (ALWAYS, ON_HELP, NEVER) for colour in COLOURS},
}


def parse_setting(name: str, value: str) -> str:
    """The value as it is kept. Raises `Unreadable` with the remedy."""
    parse_choice(name, "a setting", DEFAULTS)
    if name in ("brightness", "volume"):
        parse_number(value, f"{name}, in per cent,", 10, 100)
    elif name == "table" and value != "endless":
        parse_number(value, "a table that is not 'endless'", 5, 999)
    elif name in _WORDS:
        parse_choice(value, f"a value of {name}", dict.fromkeys(_WORDS[name]))
    for game in GAMES.values():
        if name in game.usual_rules:
            game().play(Rule(name, value))
    return str(int(value)) if value.lstrip("+").isdigit() else value


def house_rules(settings: Settings, game: str) -> dict[str, str]:
    return {name: settings[name] for name in GAMES[game].usual_rules}
