"""The actions on a message, a lock or an explosive charge."""
