"""Reading a list as people have it. Rosters and word lists share all of this."""
