"""What a long call does as it goes: it reports to `progress`, and gives the interpreter a turn."""

import sys

from breadth._types import Reporter


def reporter(progress: bool | Reporter) -> Reporter:
    return progress if callable(progress) else show


def show(done: int, total: int | None) -> None:
    share = f"{100 * done // total:3}%" if total else f"{done:,}" if done else "..."
    print(f"\rbreadth: {share:16}", end="\n" if done == total else "", file=sys.stderr, flush=True)


def checkpoint() -> None:
    """Native loops call this, since the interpreter handles signals and switches threads here.

    Releasing the GIL instead would cost such a loop a whole switch interval every time.
    """
