"""The event-sourced core: state, commands, log entries and views.

It does no I/O, and knows no feature by name.
"""
