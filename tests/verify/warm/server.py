"""Imports TensorFlow under the probe, then runs each client's program in a forked child.

The interpreter under test runs this file, so it must be valid Python 3.7.
"""

import array
import atexit
import contextlib
import gc
import importlib
import importlib.util
import io
import json
import os
import runpy
import signal
import socket
import sys
import threading
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parents[3]


def load(name, path):
    spec = importlib.util.spec_from_file_location(name, str(REPOSITORY / path))
    sys.modules[name] = module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def run_program(request):
    os.chdir(request["folder"])
    is_legacy = os.environ.get(fork_server.KERAS_SWITCH)
    os.environ.clear()
    os.environ.update(request["environment"])
    importlib.import_module("tempfile").tempdir = None
    script, *arguments = request["arguments"]
    first = os.getcwd() if script == "-m" else os.path.dirname(os.path.abspath(script))
    # The first entry of PYTHONPATH holds the probe.
    sys.path[:1] = [first, *os.environ["PYTHONPATH"].split(os.pathsep)[1:]]
    if os.environ["PYTHONPATH"]:
        start.log.SETTINGS.update(json.loads(os.environ["TFCODEMOD_PROBE"]))
        start.begin()
        if is_legacy:
            os.environ[fork_server.KERAS_SWITCH] = is_legacy
        fork_server.check_switch_at_first_import()
    if script == "-m":
        sys.argv[:] = arguments
        return runpy._run_module_as_main(arguments[0])
    sys.argv[:] = [script, *arguments]
    main = sys.modules["__main__"] = type(sys)("__main__")
    main.__file__ = script
    exec(compile(Path(script).read_bytes(), script, "exec"), vars(main))


def exit_status_of(request):
    """Ends as Python does, but without taking TensorFlow apart."""
    status = 0
    try:
        run_program(request)
    except SystemExit as stop:
        status = stop.code or 0
        if not isinstance(status, int):
            print(status, file=sys.stderr)
            status = 1
    except BaseException:
        sys.excepthook(*sys.exc_info())
        status = 1
    threading._shutdown()
    atexit._run_exitfuncs()
    for each in gc.get_objects():
        if issubclass(type(each), io.IOBase):
            with contextlib.suppress(Exception):
                each.flush()
    return status


def attend(client):
    """The program has a process group of its own, which ends when the client does."""
    _, [(_, _, streams)], _, _ = client.recvmsg(1, socket.CMSG_LEN(12))
    request = json.loads(client.makefile("rb").readline())
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    child = os.fork()
    if child == 0:
        os.setsid()
        for number, stream in enumerate(array.array("i", streams)):
            os.dup2(stream, number)
        os._exit(exit_status_of(request))

    def report():
        status = os.waitpid(child, 0)[1]
        status = -os.WTERMSIG(status) if os.WIFSIGNALED(status) else os.WEXITSTATUS(status)
        client.sendall(b"%d" % status)

    threading.Thread(target=report).start()
    client.recv(1)
    os.killpg(child, signal.SIGKILL)


def serve(address):
    import tensorflow

    if tensorflow.__version__.startswith("1."):
        import tensorflow.contrib  # Loaded lazily, which would cost each program seconds.
    else:
        tensorflow.keras.layers  # noqa: B018
    gc.freeze()
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    listener = socket.socket(socket.AF_UNIX)
    listener.bind(address)
    listener.listen()
    listener.settimeout(1)
    os.write(ready, b"\n")
    while os.path.exists(address):
        with contextlib.suppress(socket.timeout), listener.accept()[0] as client:
            if os.fork() == 0:
                try:
                    attend(client)
                finally:
                    os._exit(0)
    os._exit(0)


ready = os.dup(1)
os.dup2(2, 1)
settings = json.loads(os.environ["TFCODEMOD_PROBE"])
os.environ["TFCODEMOD_PROBE"] = json.dumps(dict(settings, events=os.devnull))
fork_server = load("fork_server", "tests/fork_server.py")
load("tfcodemod_probe", "tfcodemod/verify/probe/__init__.py")
start = importlib.import_module("tfcodemod_probe.start")
start.patch()
serve(sys.argv[1])
