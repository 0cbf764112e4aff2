"""Ways to find out who plays better. Nothing here knows any game."""
