"""One game screen, over the ways to play: the computer, one device, live, and by links."""
