"""Runs whatever a rule system declares: sheets, actions, prompts and encounters. It does no I/O."""
