"""The comparison of live play with servers on other libraries, which `scripts/bench` runs."""
