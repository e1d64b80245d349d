"""What every screen is made of: its context, tasks, routes, controls and stored documents."""
