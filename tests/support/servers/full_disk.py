"""A full disk, imitated by a limit on the size of the files that a server may write."""

import resource
from contextlib import contextmanager

PLAIN_WORDS = "The server could not save this. Nothing is lost; try again."


@contextmanager
def no_file_may_grow(served):
    former = resource.prlimit(served.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(served.process.pid, resource.RLIMIT_FSIZE, (1, former[1]))
    yield
    resource.prlimit(served.process.pid, resource.RLIMIT_FSIZE, former)
