"""Rule systems. Each is found through the `tabard.systems` entry point, never by import."""
