"""How much new PDN is read before it is refused. Each limit lies far above real use.

A stored game is bound only by MAX_BYTES, MAX_NESTING and MAX_TAG_LENGTH. Every release has had
those three, so they may be raised but never lowered.
"""

MAX_BYTES = 32 * 2**20
MAX_GAMES = 100_000
# In one game, variations included. The 100-ply rule ends any game within 3,200.
MAX_PLIES = 20_000
# Tags, moves, numbers, marks, comments and brackets in one game.
MAX_TOKENS = 5 * MAX_PLIES
MAX_NESTING = 100
MAX_TAG_LENGTH = 1_000
MAX_TAGS = 200
# Characters in the comments on one move, and in all of a game's tags and comments.
MAX_COMMENT_LENGTH = 100_000
MAX_TEXT_LENGTH = 2_000_000
# Jumps tried to check one game's captures. A real game needs a few hundred, but a position can be
# set up that needs 50,000, and a game is read again whenever it is opened.
MAX_JUMPS = 1_000_000
# Characters in a game with a bad move, if repairs are to be offered.
MAX_SHEET_LENGTH = 50_000
