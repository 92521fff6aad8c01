"""The long runs of the fault simulations, which the tests run briefly."""
