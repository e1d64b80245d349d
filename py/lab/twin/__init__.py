"""The engine's twin, compiled by numba: the same network and search, some thirty times as fast.

It plays the games that train the network and tune the search. It has no book, and knows only the
standard rules. A test holds it to the engine node for node, so a change to one needs the other.
"""
