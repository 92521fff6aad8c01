"""The benchmark of masked art: map tiles in which unseen ground is hidden."""
