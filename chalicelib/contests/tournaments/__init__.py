"""Tournaments and standings, for any game in which one player beats another."""
