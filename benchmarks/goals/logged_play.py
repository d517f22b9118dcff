"""Runs any release's `conquest`, and appends a line for each Lambda invocation to the file INVOCATION_LOG.

Scheduled functions must not run during a measured move: Sweeper runs only while the file SWEEP_FLAG exists.
"""

import os
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

SCHEDULED_FUNCTIONS = ("Sweeper", "NewsIngest", "NewsDaily")


def main():
    from conquest_infra.cli import app

    # Release 0.1.0 has the class in `functions`.
    module = next(filter(find_spec, (f"conquest_infra.local.{name}" for name in ("lambda_runtime", "functions"))))
    function_class = import_module(module).Function
    invoke = function_class.invoke

    def invoke_logged(function, event, *arguments):
        if function.name not in SCHEDULED_FUNCTIONS:
            with Path(os.environ["INVOCATION_LOG"]).open("a") as log:
                log.write(f"{function.name}\n")
        elif function.name != "Sweeper" or not Path(os.environ["SWEEP_FLAG"]).exists():
            return None
        return invoke(function, event, *arguments)

    function_class.invoke = invoke_logged
    app(prog_name="conquest")


if __name__ == "__main__":
    main()
