"""What is kept: the log, snapshots, worlds, seats and links in SQL, and pictures as files."""
