"""Small servers on other libraries, and the clients that load them all."""
