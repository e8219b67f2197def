"""The real bots on the virtual clock. Their budget is a count, so that a seed repeats a game."""

from math import inf

from jungleboard.engine import Illegal
from jungleboard.engine.bots.levels import looks
from jungleboard.firmware.thinking.question import Plan, Question
from jungleboard.firmware.thinking.thought import think

LOOKS = 24
AT_ONCE = 0.05  # seconds that a bot takes when it does not search


class VirtualThinker:
    def __init__(self) -> None:
        self.due = inf
        self.played_back: list[str] | None = None  # a bug report's answer for this scan, in place of thought
        self._question: Question | None = None

    def plan_for(self, question: Question | None, now: float) -> Plan | None:
        if question != self._question:
            searches = question is not None and question.level == "hard" and question.moves
            self._question, self.due = (
                question,
                now + (question.seconds if question and searches else AT_ONCE),
            )
        if question is None:
            self.due = inf
            return None
        if self.played_back is not None:
            return _parse(self.played_back, question) if self.played_back else None
        return think(question, looks(LOOKS)) if now >= self.due else None


def _parse(words: list[str], question: Question) -> Plan:
    position = question.position
    plan = tuple(position.parse(move.split()) for move in " ".join(words).split(" then ") if move != "none")
    if not (plan[:1] in [(move,) for move in question.moves] or not question.moves):
        raise Illegal("the computer was not asked for that move; remove the plan from this line")
    for move in plan:
        position = position.play(move)
    return plan
