"""Tests that each language has one complete catalogue of phrases."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import tabard
import tabard_protocol
from tabard.locales import catalogue
from tabard_protocol.model import LANGUAGES


def placeholders(language):
    return {
        (section, key): set(re.findall(r"\{(\w+)", template))
        for section, templates in catalogue(language).sections.items()
        for key, template in templates.items()
    }


def test_each_language_has_one_catalogue():
    files = (Path(tabard.__file__).parent / "locales").glob("*.toml")
    assert sorted(file.stem for file in files) == sorted(LANGUAGES)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_catalogue_has_the_same_keys_and_placeholders(language):
    assert placeholders(language) == placeholders("en")
    assert len(catalogue(language).grammar.months) == 12


def replace_in(path, replacements):
    text = path.read_text("utf-8")
    for old, new in replacements.items():
        assert old in text
        text = text.replace(old, new)
    path.write_text(text, "utf-8")


def test_a_third_language_needs_only_its_catalogue_and_its_code(tmp_path):
    for package in (tabard, tabard_protocol):
        skipped = shutil.ignore_patterns("static")
        shutil.copytree(package.__path__[0], tmp_path / package.__name__, ignore=skipped)
    last = f'"{LANGUAGES[-1]}"'
    replace_in(tmp_path / "tabard_protocol/model.py", {f"{last}]": f'{last}, "eo"]'})
    esperanto = shutil.copy(
        tmp_path / "tabard/locales/en.toml", tmp_path / "tabard/locales/eo.toml"
    )
    replace_in(
        esperanto,
        {
            '" and "': '" kaj "',
            '"With {names}"': '"Kun {names}"',
            "Stay behind my shield.": "Restu malantaux mia sxildo.",
            '"Round {round}"': '"Rondo {round}"',
        },
    )

    def run(code, *arguments):
        command = [sys.executable, "-X", "utf8", "-c", code, *arguments]
        return subprocess.check_output(command, cwd=tmp_path, encoding="utf-8")

    main = "from tabard.cli import main; main()"
    options = "--language", "eo", "--data", str(tmp_path / "data")
    run(main, "demo", "chapel", *options)
    recap = run(main, "recap", "The Chapel of Valombre", "--chapter", "2", *options)
    assert re.search(r"Kun \w+, .* kaj \w+", recap)
    assert "Restu malantaux mia sxildo." in recap
    assert "### Rondo 1" in recap

    words = run(
        "from tabard.referee.system_manifest import build_manifest\n"
        "from tabard.systems.registry import find\n"
        "words = build_manifest('starwars', find('starwars')).words['eo']\n"
        "print(words['landmark.round'], words['sheet.character'], sep='/')"
    )
    assert words.strip() == "Rondo {round}/Character"
