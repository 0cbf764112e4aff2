"""Work on all of an arena's records: keeping them longer, erasing them and exporting them."""
