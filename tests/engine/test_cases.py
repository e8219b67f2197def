"""Worked cases from a separate, plain implementation of the rules."""

import json
from pathlib import Path

import pytest

from jungleboard.engine import GameError, read_record

HERE = Path(__file__).parent
ALL_CASES = sorted(HERE.parents[2].glob("shared/rules/*-cases.jsonl"))


def cases(*paths):
    return [json.loads(line) for path in paths for line in path.read_text().splitlines()]


@pytest.mark.parametrize("case", cases(*(ALL_CASES or [HERE / "cases.jsonl"])))
def test_case(case):
    text = "\n".join(case["record"])
    if "refused_line" in case:
        with pytest.raises(GameError) as refusal:
            read_record(text)
        assert refusal.value.line == case["refused_line"]
    else:
        expected = case["expect"] | {"legal": sorted(case["expect"]["legal"])}
        assert read_record(text).position.describe() == expected
