"""What is done to a message, a lock or a charge."""
