"""Backing up the whole device to one file, and restoring from one."""
