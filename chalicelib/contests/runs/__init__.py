"""Runs, in which a bot plays many solo games for a score, and challenges, which grade a class."""
