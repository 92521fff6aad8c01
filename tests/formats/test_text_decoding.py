"""Tests decoding a file's bytes into text, whatever its encoding."""

import pytest

from tabard.formats.text_decoding import decode_text
from tests.support.samples.pictures_and_maps import picture

TEXTS = ["1-6;Été", "Bœuf, égaré; 2 €\n“Halte” – l’épée", "1;a\n" * 3000 + "2;à\n", '{"a":"Zoé"}']
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]


@pytest.mark.parametrize("encoding", [*UNICODE, "cp1252"])
@pytest.mark.parametrize("text", TEXTS, ids=range(len(TEXTS)))
def test_a_text_comes_back_however_it_was_saved(text, encoding):
    assert decode_text(text.encode(encoding)) == text


def test_a_letter_after_a_long_picture_is_read():
    text = '{"image": "' + "A" * 1_200_000 + '", "name": "Łódź"}'
    assert decode_text(text.encode()) == text


def test_a_stray_byte_spoils_one_letter_and_shows():
    assert decode_text(b"Une cl\xe9, un d\x81 bleu") == "Une clé, un d\ufffd bleu"


@pytest.mark.parametrize("data", [picture(), b"PK\x03\x04", b"%PDF-1.4\n"], ids=range(3))
def test_another_kind_of_file_is_no_text(data):
    assert decode_text(data) is None
