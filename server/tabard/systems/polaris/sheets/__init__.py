"""The four kinds of sheet, and their lines."""
