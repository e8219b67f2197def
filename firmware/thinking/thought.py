"""From a question to a plan."""

from random import Random

from jungleboard.engine.bots.levels import LEVELS
from jungleboard.engine.bots.search import Budget
from jungleboard.firmware.thinking.question import Plan, Question


def think(question: Question, budget: Budget) -> Plan:
    """To the end of the turn, or to a draw from the stock."""
    position, seat, level = question.position, question.seat, LEVELS[question.level]
    source = Random(f"{seat} {position.in_view()}")  # so that undo cannot fish for a worse move
    if not question.moves:
        return (position.claims()[seat],) if level.claims(position, seat, source) else ()
    plan = level.plan(position, seat, question.moves, source, budget)
    while True:
        after = position
        for move in plan:
            after = after.play(move)
        if after.turns > position.turns or after.chance(source):
            return plan
        plan += level.plan(after, seat, after.turn_moves(), source, budget)
