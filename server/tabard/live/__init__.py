"""Running worlds: commands go in one at a time, and each audience is told once."""
