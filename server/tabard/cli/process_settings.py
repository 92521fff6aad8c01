"""Settings of the whole process that suit a server: the garbage collector's, and open files."""

import gc
from contextlib import suppress


def tune_garbage_collector() -> None:
    """Exempt all that is loaded by now from collection, and collect the rest more rarely.

    A full collection stops every table for some 100 ms, and a few seeks would start one.
    """
    gc.collect()
    gc.freeze()
    gc.set_threshold(10_000, 20, 50)


def raise_open_file_limit() -> None:
    """Allow as many open files as the system lets a program take. Most start it with 1,024."""
    with suppress(ImportError, ValueError, OSError):
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        # macOS says that there is no limit, and refuses more than this.
        wanted = 10_240 if hard == resource.RLIM_INFINITY else hard
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
