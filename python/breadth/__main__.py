"""The `breadth` command."""

import signal
import sys

from breadth._native import run_command


def main() -> None:
    # Python would hold Ctrl-C back until the command has returned.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(run_command([sys.executable, "-P", "-m", "breadth"], sys.argv[1:]))


if __name__ == "__main__":
    main()
