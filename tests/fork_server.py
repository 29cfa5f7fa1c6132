"""Imports TensorFlow once, then runs each requested program in a forked child.

`program_runner` starts this file on the interpreter under test, so it must be valid Python 3.7.
Each line of standard input is a JSON request; each line of standard output is an exit status.
"""

import builtins
import json
import os
import runpy
import signal
import sys
import traceback

KERAS_SWITCH = "TF_USE_LEGACY_KERAS"
WRONG_SERVER = 97
TENSORFLOW_IMPORTERS = {"keras", "tensorflow", "tensorflow_estimator", "tf_keras"}


def check_switch_at_first_import():
    """Exit unless the program, by its first import of TensorFlow, has asked for this Keras."""
    served = os.environ.pop(KERAS_SWITCH, None) == "1"
    real_import = builtins.__import__

    def checked_import(name, globals=None, locals=None, fromlist=(), level=0):
        if level == 0 and name.partition(".")[0] in TENSORFLOW_IMPORTERS:
            builtins.__import__ = real_import
            if (os.environ.get(KERAS_SWITCH) in ("1", "true", "True")) != served:
                os._exit(WRONG_SERVER)
        return real_import(name, globals, locals, fromlist, level)

    builtins.__import__ = checked_import


def run_script(request):
    """Behave as `python SCRIPT` would, and return the exit status."""
    os.chdir(request["folder"])
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(os.open(request["stdout"], os.O_WRONLY | os.O_CREAT), 1)
    os.dup2(os.open(request["stderr"], os.O_WRONLY | os.O_CREAT), 2)
    os.environ.update(request["environment"])
    sys.argv[:] = [request["script"]]
    sys.path[0] = os.path.dirname(os.path.abspath(request["script"]))
    signal.alarm(request["timeout"])
    check_switch_at_first_import()
    try:
        runpy.run_path(request["script"], run_name="__main__")
    except SystemExit as stop:
        if stop.code is None or isinstance(stop.code, int):
            return stop.code or 0
        print(stop.code, file=sys.stderr)
        return 1
    except BaseException:
        traceback.print_exc()
        return 1
    return 0


def run_in_child(request):
    child = os.fork()
    if child == 0:
        status = 1
        try:
            status = run_script(request)
            sys.stdout.flush()
            sys.stderr.flush()
        finally:
            os._exit(status)
    _, status = os.waitpid(child, 0)
    return -os.WTERMSIG(status) if os.WIFSIGNALED(status) else os.WEXITSTATUS(status)


def serve():
    replies = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)  # What TensorFlow prints on import is no reply.
    import tensorflow

    if tensorflow.__version__.startswith("1."):
        import tensorflow.contrib  # Loaded lazily, which would cost each program seconds.
    sys.stdout.flush()
    versions = f"Python {sys.version.split()[0]}, TensorFlow {tensorflow.__version__}"
    print(versions, file=replies, flush=True)
    for line in sys.stdin:
        print(run_in_child(json.loads(line)), file=replies, flush=True)


if __name__ == "__main__":
    serve()
