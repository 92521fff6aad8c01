"""Other people's files, recognised by their content and read without touching the disk."""
