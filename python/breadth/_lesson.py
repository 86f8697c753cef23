"""The result of `explain`."""

from os import PathLike

from breadth import _native


class Lesson:
    """The textbook search, step by step. A notebook shows its page, and `print` its narration."""

    def __init__(self, html: str, narration: str) -> None:
        self.html = html
        """A page that needs no other file and no network."""
        self._narration = narration

    def __str__(self) -> str:
        return self._narration

    def __repr__(self) -> str:
        return "<breadth.Lesson: print it, save it, or show it in a notebook>"

    def save(self, path: str | PathLike[str]) -> None:
        """Write the page to a file, which appears whole or not at all."""
        _native.write_text(path, self.html)

    def _repr_html_(self) -> str:
        from html import escape

        # The frame keeps the page's script, styles and keys apart from the notebook's.
        return (
            f'<iframe srcdoc="{escape(self.html)}" sandbox="allow-scripts" '
            'style="width: 100%; height: 720px; border: 0"></iframe>'
        )
