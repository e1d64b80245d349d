"""Your own açmaz: composing one with the engine, and solving one that a friend has sent."""
