"""What a front end holds in place of the match: a seat at a table, in a replay or in a tutorial."""
