"""The one owner of kept games: their identity, versions, import and export."""
