"""The long runs of the faults that the tests try briefly."""
