"""Random commands for the property tests and the simulation, with a module a feature."""
