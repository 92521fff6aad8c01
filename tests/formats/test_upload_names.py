"""Tests naming an upload by its content."""

from tabard.formats.upload_names import content_name, matches_hash

ABC = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad.ogg"


def test_a_name_is_the_sha_256_of_its_bytes_and_matches_no_others():
    assert content_name(b"abc", "ogg") == ABC
    assert [matches_hash(ABC, data) for data in (b"abc", b"ab", b"")] == [True, False, False]
