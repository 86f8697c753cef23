"""The Python examples in the manual run, and print what they show."""

import doctest
import re
import shutil

import breadth


def test_the_examples_print_what_the_pages_show(root, tmp_path, monkeypatch):
    shutil.copytree(root / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    runner = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE)
    for page in [root / "README.md", *root.glob("docs/*.md")]:
        blocks = "\n".join(re.findall(r"```pycon\n(.*?)```", page.read_text("utf-8"), re.DOTALL))
        runner.run(doctest.DocTestParser().get_doctest(blocks, {}, page.name, str(page), 0))
    assert runner.tries > 10 and runner.failures == 0
    assert doctest.testmod(breadth) == (0, 3)
