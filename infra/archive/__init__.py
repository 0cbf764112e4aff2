"""Moving an arena or a server's data in and out of files."""
