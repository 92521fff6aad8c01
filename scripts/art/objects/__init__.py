"""Functions that paint ground, plants, buildings and furniture on a canvas."""
