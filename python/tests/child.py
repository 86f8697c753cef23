"""Child processes, for tests of what could crash, hang or signal the process that runs them."""

import os
import subprocess
import sys
import textwrap

# In seconds. It is below a test's own limit, so that the child is ended first.
TIME_LIMIT = 120

# A background job starts with SIGINT ignored, and then Python installs no handler.
PREAMBLE = """
import itertools, os, signal, sys, threading, time
signal.signal(signal.SIGINT, signal.default_int_handler)
"""


def run(*command, **options):
    return subprocess.run(command, capture_output=True, text=True, timeout=TIME_LIMIT, **options)


def python(*parts, environment=None):
    """Runs the script that `parts` make up."""
    script = "\n".join(map(textwrap.dedent, (PREAMBLE, *parts)))
    return run(sys.executable, "-c", script, env=os.environ | (environment or {}))


def output(*parts, environment=None):
    """The lines that a script prints. It has to succeed, with nothing on standard error."""
    ended = python(*parts, environment=environment)
    assert (ended.returncode, ended.stderr) == (0, "")
    return ended.stdout.splitlines()
