"""The pure core: state, commands, entries and views. It knows no feature by name."""
