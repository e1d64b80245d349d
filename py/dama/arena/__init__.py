"""Matches between levels and Hub engines, for `dama match` and the lab. Not sent to the browser."""
