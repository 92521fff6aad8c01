"""Space combat (combat spatial). `dogfight` puts the round together."""
