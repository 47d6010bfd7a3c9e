"""The manual's examples run, its links lead somewhere, and it covers what is exported."""

import doctest
import re

import pytest
from support.notebooks import ROOT

import golf_widget as golf
from golf_widget import course, strategies

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
EXAMPLE = re.compile(r"^```(python|pycon)\n(.*?)^```", re.M | re.S)


def with_examples(page):
    return EXAMPLE.search(page.read_text("utf-8"))


@pytest.mark.parametrize("page", list(filter(with_examples, PAGES)), ids=lambda page: page.name)
def test_the_examples_run_and_print_what_they_show(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "__main__"}
    for language, code in EXAMPLE.findall(page.read_text("utf-8")):
        if language == "pycon":
            session = doctest.DocTestParser().get_doctest(code, names, page.name, str(page), 0)
            assert not doctest.DocTestRunner().run(session, clear_globs=False).failed
            names = session.globs
        elif "dask" not in code:  # test_compare.py runs that call on a cluster of its own
            exec(code, names)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8").lower(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings]


def test_every_exported_name_is_in_the_manual():
    manual = " ".join(page.read_text("utf-8") for page in PAGES)
    for name in [*golf.__all__, *strategies.__all__, *course.__all__]:
        assert re.search(rf"`(golf\.(strategies\.|course\.)?)?{name}\b", manual), name
