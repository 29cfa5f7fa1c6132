"""Stands in for an interpreter: hands its arguments and streams to a server, which it starts."""

import json
import os
import socket
import sys

KERAS_SWITCH = "TF_USE_LEGACY_KERAS"


def sources(root):
    for folder, _, names in os.walk(root):
        for name in filter(lambda name: name.endswith(".py"), names):
            with open(os.path.join(folder, name), errors="replace") as file:
                yield file.read()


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


def main(python, folder, *arguments):
    root = json.loads(os.environ.get("TFCODEMOD_PROBE", "{}")).get("root")
    if not (root and arguments and (arguments[0] == "-m" or arguments[0].endswith(".py"))):
        os.execv(python, [python, *arguments])
    legacy_keras = any(KERAS_SWITCH in text for text in sources(root))
    address = os.path.join(folder, "keras2" if legacy_keras else "plain")
    if not os.path.exists(address):
        start_server(python, address, legacy_keras)
    request = {"arguments": arguments, "folder": os.getcwd(), "environment": dict(os.environ)}
    with socket.socket(socket.AF_UNIX) as server:
        server.connect(address)
        socket.send_fds(server, [b"."], [0, 1, 2])
        server.sendall(json.dumps(request).encode() + b"\n")
        status = int(server.recv(16))
    if status < 0:
        os.kill(os.getpid(), -status)
    os._exit(status)


main(*sys.argv[1:])
