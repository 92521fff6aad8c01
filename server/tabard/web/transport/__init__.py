"""Runs the app under uvicorn, with subclasses of its protocols that serve many sockets cheaply."""
