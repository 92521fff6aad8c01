"""What each audience sees of a map, and remembers: sight, fog and explored ground."""
