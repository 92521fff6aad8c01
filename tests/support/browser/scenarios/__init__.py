"""Three sessions of one group, played by the interface alone, on one data folder."""
