def cut_to(released, today):
    """`today` without the fields that have been added to its objects since `released`."""
    if isinstance(released, dict) and isinstance(today, dict):
        return {name: cut_to(released[name], today[name]) for name in released if name in today}
    if isinstance(released, list) and isinstance(today, list):
        return [*map(cut_to, released, today), *today[len(released) :]]
    return today
