"""Space combat (combat spatial). The `encounter` module puts the round together."""
