"""A fight as its log: the events, and the fold that turns them into the present."""
