"""Each game's players, and the model of what they were told. None uses the game's own rules."""
