"""The Starlette app: the page, the socket, the lobby, seats and uploads."""
