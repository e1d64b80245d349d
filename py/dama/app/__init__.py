"""The app, with no I/O: events come in; views and effects go out. See docs/architecture.md."""
