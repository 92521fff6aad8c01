"""The demos' maps, one module for each."""
