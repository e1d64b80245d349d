"""Holding today's tree to what earlier releases stored and offered. See docs/releases.md."""
