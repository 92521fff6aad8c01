"""Tests that the manual's links lead somewhere, and its guides name what is on the screen."""

import re
from pathlib import Path

import pytest

from tabard.locales import catalogue

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
GUIDES = {"gm.md": "en", "players.md": "en", "fr/mj.md": "fr", "fr/joueurs.md": "fr"}


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)


def links(page):
    for target in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', prose(page)):
        path, _, anchor = target.partition("#")
        yield (page.parent / path).resolve() if path else page, anchor


def anchors(page):
    headings = re.findall(r"^#+ (.+)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def labels(language):
    """The client's words, and those that the server gives every rule system."""
    catalogues = (ROOT / "client-web/src").rglob(f"{language}.ts")
    text = "".join(path.read_text(encoding="utf-8") for path in catalogues)
    shared = catalogue(language).sections["common"].values()
    return {*re.findall(r':\s+"(.*)",$', text, re.MULTILINE), *shared}


def test_every_link_leads_to_a_file_and_a_heading():
    broken = [
        (page.name, path.name, anchor)
        for page in PAGES
        for path, anchor in links(page)
        if not path.is_file() or (anchor and anchor not in anchors(path))
    ]
    assert broken == []


def test_every_page_and_picture_is_linked_from_another():
    linked = {path for page in PAGES for path, _ in links(page) if path != page}
    assert set((ROOT / "docs").rglob("*.*")) - linked == set()


@pytest.mark.parametrize(("guide", "language"), GUIDES.items())
def test_what_a_guide_puts_in_bold_is_a_label_in_its_language(guide, language):
    bold = set(re.findall(r"\*\*(.+?)\*\*", prose(ROOT / "docs" / guide)))
    assert bold
    assert bold - labels(language) == set()


def test_every_source_file_that_a_page_names_exists():
    roots = [ROOT, ROOT / "server/tabard", ROOT / "client-web/src", ROOT / "tests"]
    missing = [
        (page.name, path)
        for page in PAGES
        for path in re.findall(r"`((?:\w[\w-]*/)+[\w.]+\.(?:py|tsx?|toml))`", prose(page))
        if "NAME" not in path and not any((root / path).exists() for root in roots)
    ]
    assert missing == []
