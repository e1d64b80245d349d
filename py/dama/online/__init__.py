"""Online play with no I/O: messages and the time go in, messages and rulings come out.

From the bottom up:

- `wire`, `invite`, `frame`: what travels, and how it is checked.
- `log`: delivers each side's entries once and in order over any lossy path.
- `match`: what those entries mean: games, offers, rematches and the score.
- `clock`, `session`: whose time runs, who is still there, and when a result may be shown.
- `connection`, `channel`: the two paths, through the service and straight to the other device.
- `transport`: the page's socket and data channel, which carry them.
- `seat`, `matchmaking`: one player's end of a match, and the wait for a stranger.

docs/online.md gives the protocol and the reasons for each ruling.
"""
