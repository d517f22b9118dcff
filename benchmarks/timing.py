"""CPU time of this process and of its children."""

import resource
import time


def measure_cpu_ms(function, *arguments):
    started_at = time.process_time()
    function(*arguments)
    return 1000 * (time.process_time() - started_at)


def get_child_cpu_seconds():
    """Counts only the children that have exited and been waited for."""
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
