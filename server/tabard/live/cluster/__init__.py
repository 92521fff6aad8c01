"""Coordinates several server nodes that share one PostgreSQL database."""
