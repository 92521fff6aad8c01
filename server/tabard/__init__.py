"""Tabard's server. Its public surface is the command line, the routes and the wire."""
