"""The HTTP routes and the websocket endpoint, one module for each resource."""
