"""Stands in for an interpreter: hands its arguments and streams to a server, which it starts."""

import json
import os
import socket
import sys

KERAS_SWITCH = "TF_USE_LEGACY_KERAS"
WRONG_SERVER = 97  # as in fork_server, which takes too long to import


def start_server(python, address, legacy_keras):
    import subprocess

    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}  # Threads do not survive a fork.
    environment |= {"PYTHONPATH": "", "TMPDIR": os.path.dirname(address), "PYTHONHASHSEED": "0"}
    with open(f"{address}.log", "w") as log:
        subprocess.Popen(
            [python, os.path.join(os.path.dirname(__file__), "server.py"), address],
            env=environment | ({KERAS_SWITCH: "1"} if legacy_keras else {}),
            cwd="/",
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=log,
            start_new_session=True,
        ).stdout.readline()


def served(python, folder, arguments, legacy_keras):
    address = os.path.join(folder, "keras2" if legacy_keras else "plain")
    if not os.path.exists(address):
        start_server(python, address, legacy_keras)
    request = {"arguments": arguments, "folder": os.getcwd(), "environment": dict(os.environ)}
    with socket.socket(socket.AF_UNIX) as server:
        server.connect(address)
        socket.send_fds(server, [b"."], [0, 1, 2])
        server.sendall(json.dumps(request).encode() + b"\n")
        return int(server.recv(16))


def asks_for_keras_2(script):
    with open(script, "rb") as file:
        return KERAS_SWITCH.encode() in file.read()


def main(python, folder, *arguments):
    settings = json.loads(os.environ.get("TFCODEMOD_PROBE", "{}"))
    if not (settings and arguments and (arguments[0] == "-m" or arguments[0].endswith(".py"))):
        os.execv(python, [python, *arguments])
    guess = os.path.isfile(arguments[0]) and asks_for_keras_2(arguments[0])
    status = served(python, folder, arguments, guess)
    if status == WRONG_SERVER:  # A module that it imports has chosen.
        os.truncate(settings["events"], 0)
        os.ftruncate(1, os.lseek(1, 0, os.SEEK_SET))
        status = served(python, folder, arguments, not guess)
    if status < 0:
        os.kill(os.getpid(), -status)
    os._exit(status)


main(*sys.argv[1:])
