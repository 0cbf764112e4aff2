"""A meetup's evening on a real server: a refereed league of starter bots, then a knockout."""
