import os
import sys

if __name__ == "__main__":
    # `-m` puts the working folder first, where a project's modules would stand in for ours.
    if sys.path[0] == os.getcwd():
        del sys.path[0]
    from tfcodemod.cli.main import main

    main(prog_name="tfcodemod")
