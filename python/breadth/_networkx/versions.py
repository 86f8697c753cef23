"""The versions of NetworkX whose results the backend is known to match."""

import networkx as nx

SUPPORTED = ("3.4", "3.5", "3.6", "3.7")


def minor_version() -> str:
    """Such as "3.4" for NetworkX 3.4.2. That of a pre-release is like "3.8rc0"."""
    return ".".join(nx.__version__.split(".")[:2])


def is_supported() -> bool:
    return minor_version() in SUPPORTED
