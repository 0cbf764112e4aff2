"""Everything that ships to Lambda."""

__version__ = "1.1.0"
