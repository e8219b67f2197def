import pytest

from jungleboard.engine import GameError, read_record
from tests.boards import lines

SEATED = "game race; player red; player yellow"
TIGER_ON_9 = "roll 1 1 1 1; tiger 1"  # when yellow is the first to use it
RED_ON_18 = f"{SEATED}; roll 3 6 6 6; monkey hut 6; monkey 6 6; monkey 12 6; {TIGER_ON_9}"


def view(text):
    return read_record(lines(text)).position.describe()


def red(text):
    return view(text)["players"][0]


@pytest.mark.parametrize(("players", "monkeys"), [(SEATED, 3), (f"{SEATED}; player blue; player white", 2)])
def test_four_players_have_two_monkeys_each(players, monkeys):
    assert red(players) == {"home": monkeys, "spaces": [], "coconuts": 0, "crocodiles": 1}


@pytest.mark.parametrize(
    ("record", "words"),
    [
        ("game race; player red; player red", "red hut is taken"),
        ("game race; player red; roll 1 1 1 1", "at least 2 players"),
        (f"{SEATED}; player blue; player white; player red", "at most 4"),
        (f"{SEATED}; monkey hut 1", "a roll is due"),
        (f"{SEATED}; roll 1 1 2 3; player blue", "before the first roll"),
        (f"{SEATED}; roll 1 1 2 7", "a wooden die must be"),
        (f"{SEATED}; roll 2 1 2 3; tiger 1; roll 1 1 1 1", "1 of the red die's moves left"),
        (f"{SEATED}; roll 2 1 2 3; tiger 1; tiger 1", "no unused die shows 1"),
        (f"{SEATED}; roll 2 1 2 3; tiger 1; pass", "as many dice as the red die says"),
        (f"{SEATED}; rule all-dice off; roll 2 1 2 3; pass", "at least one move"),
        (f"{SEATED}; rule all-dice off; roll 2 1 2 3; tiger 1; touch hut; pass", "you must move it"),
        (f"{SEATED}; roll 2 1 1 3; monkey hut 1; monkey hut 1", "land on another monkey"),
        (f"{SEATED}; roll 1 1 2 3; monkey 0 1", "no monkey on space 0"),
        (f"{SEATED}; roll 1 1 2 3; touch hut; tiger 1", "you must move it"),
        (f"{SEATED}; roll 1 1 2 3; touch hut; touch hut", "you must move it"),
        (f"{SEATED}; roll 1 1 2 3; touch tiger; snap 2", "too late to snap"),
        (f"{SEATED}; roll 1 1 2 3; snap 2; snap 1", "one snap a roll"),
        (f"{SEATED}; roll 1 1 2 3; snap 2; tiger 1; roll 1 1 2 3; snap 2", "no crocodile"),
        (f"{RED_ON_18}; roll 1 3 3 3; monkey 18 3", "past its own hut, and this one needs exactly 2"),
        (f"{RED_ON_18}; rule coconuts 1; roll 2 2 3 3; monkey 18 2; tiger 3", "the game is over"),
        (f"{SEATED}; rule all-dice maybe", "write on or off"),
    ],
)
def test_a_refusal_names_the_line_and_the_rule(record, words):
    with pytest.raises(GameError, match=words) as refusal:
        view(record)
    assert refusal.value.line == record.count(";") + 1


def test_a_monkey_rests_after_its_coconut():
    both_out = f"{RED_ON_18}; roll 2 1 2 3; monkey hut 1; monkey hut 2; {TIGER_ON_9}"
    fetched = f"{both_out}; roll 2 2 5 5; monkey 18 2"
    assert red(fetched) == {"home": 1, "spaces": [1, 2], "coconuts": 1, "crocodiles": 1}
    with pytest.raises(GameError, match="rests until the next roll"):
        view(f"{fetched}; monkey hut 5")
    assert "monkey hut 5" in view(f"{fetched}; tiger 5; {TIGER_ON_9}; roll 1 5 5 5")["legal"]


def test_a_snap_takes_the_roll_but_not_the_next_turn_and_a_coconut_catches_the_crocodile():
    snapped = f"{RED_ON_18}; roll 1 1 1 1; tiger 1; roll 1 2 2 2; snap 1"
    assert (view(snapped)["to_move"], view(snapped)["pond"], red(snapped)["crocodiles"]) == (1, 1, 0)
    fetched = f"{snapped}; monkey 18 2"
    assert (view(fetched)["to_move"], view(fetched)["pond"], red(fetched)["crocodiles"]) == (1, 0, 1)


def test_the_own_hut_is_open_even_with_the_tiger_on_its_space():
    record = f"{RED_ON_18}; roll 3 6 3 2; tiger 6; tiger 3; monkey 18 2"
    assert (view(record)["tiger"], red(record)["coconuts"]) == (0, 1)


def test_the_tiger_chases_even_the_movers_own_monkey_which_may_start_again():
    record = f"{RED_ON_18}; roll 3 6 5 4; tiger 6; tiger 5"
    assert (view(record)["tiger"], red(record)["home"], view(record)["legal"]) == (
        18,
        3,
        ["monkey hut 4", "tiger 4"],
    )


def test_a_penalty_counts_from_where_the_roll_began_and_a_second_from_the_first():
    once = f"{RED_ON_18}; roll 3 1 6 6; monkey 18 1; touch 19"
    assert red(once)["spaces"] == [17]
    assert red(f"{once}; touch 17")["spaces"] == [16]
    assert view(f"{once}; touch 17")["to_move"] == 2


def test_a_penalty_skips_the_tigers_space():
    assert red(f"{RED_ON_18}; roll 3 6 6 6; tiger 6; tiger 6; touch 18")["spaces"] == [16]


def test_a_blocked_monkey_at_home_stays_there_and_loses_a_move():
    record = f"{SEATED}; roll 3 4 4 4; monkey hut 4; touch hut"
    assert (red(record)["home"], view(record)["legal"]) == (2, ["monkey 4 4", "tiger 4"])


def test_all_dice_off_lets_a_pass_end_the_turn():
    moved = f"{SEATED}; rule all-dice off; roll 3 1 2 3; tiger 1"
    assert "pass" in view(moved)["legal"]
    assert view(f"{moved}; pass")["to_move"] == 2


def test_touch_move_off_ignores_touches():
    rolled = f"{RED_ON_18}; rule touch-move off; roll 1 6 6 6"
    assert view(f"{rolled}; touch 18; touch tiger") == view(rolled)


def test_a_lowered_number_of_coconuts_counts_from_the_next_move():
    lowered = f"{RED_ON_18}; roll 1 2 2 2; monkey 18 2; rule coconuts 1; roll 1 1 1 1"
    assert not view(lowered)["over"]
    assert view(f"{lowered}; tiger 1")["winners"] == [1]
