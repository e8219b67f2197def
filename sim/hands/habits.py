"""How often children do each thing that tidy players never do. docs/simulator.md lists the same rates."""

# In a turn of either game
FIDGET = 0.10  # lift a piece and put it back
KNOCK = 0.03  # knock one to three pieces off
SWEEP = 0.003  # sweep five to eight off
OUT_OF_TURN = 0.04
MOVE_ANOTHERS = 0.03  # move a piece that is not theirs to move
HURRY = 0.10  # the next player starts before this one has finished

# In a move
CHANGE_MIND = 0.08
WRONG_SPOT = 0.05
PUSH = 0.10  # across the sites on the way
BOTH_HANDS = 0.20  # where two pieces are to be moved

# In a move of the race
COUNT = 0.40  # by tapping each space
MERGE = 0.25  # the next die into the same move

# In a move of the tile game
TRY_ANOTHER = 0.15  # tile on the pad first
FORGET_TAP = 0.05
FORGET_SECOND_TAP = 0.01  # just after using the pad
FLIP_EARLY = 0.20  # some or all flips before the tile
FORGET_FLIPS = 0.15  # until they are reminded

# On a board that can tell which way up a tile lies
UNTURNED = 0.10  # of flips: the tile goes back as it was
WRONG_SIDE = 0.05  # of moves: the tile goes down the other way up

# At a lift or a put-down
BUMP = 0.03  # a neighbour, so that its switch opens for a moment
BOUNCE = 0.30

# At a read of a tag
MISS = 0.06
