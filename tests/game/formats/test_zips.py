import bz2
import gzip
import io
import zipfile

import pytest

from components.problems import ContentError
from game.formats import osm, zips
from game.formats.gtfs import read_feed
from game.formats.osm_railway import read_railway
from tests.support.gtfs import TABLES


def feed(method, **tables):
    with zipfile.ZipFile(out := io.BytesIO(), "w", method) as archive:
        for name, text in (TABLES | tables).items():
            archive.writestr(f"{name}.txt", text)
    return out.getvalue()


@pytest.mark.parametrize("method", [zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
def test_bzip2_and_lzma_are_read(method, write):
    assert read_feed(write("feed.zip", feed(method))).trips
    text = "".join(map(str, range(3000)))
    with zipfile.ZipFile(io.BytesIO(feed(method, stops=text))) as archive:
        assert zips.read_member(archive, "stops.txt") == text.encode()


def test_bzip2_is_unpacked_no_further_than_its_stated_size(monkeypatch):
    blocks, read = [], bz2.BZ2File.read
    monkeypatch.setattr(bz2.BZ2File, "read", lambda file, n: blocks.append(n) or read(file, n))
    with zipfile.ZipFile(io.BytesIO(feed(zipfile.ZIP_BZIP2, stops="\n" * 100_000))) as archive:
        archive.getinfo("stops.txt").file_size = 10
        with pytest.raises(zipfile.BadZipFile, match="wrong size"):
            zips.read_member(archive, "stops.txt")
    assert blocks == [zips.BLOCK_BYTES]


def test_damaged_lzma_is_refused_in_words(write):
    data = bytearray(feed(zipfile.ZIP_LZMA))
    start = data.index(b"stops.txt") + len("stops.txt") + 9
    data[start : start + 20] = b"\xff" * 20
    with pytest.raises(ContentError, match="cannot be read"):
        read_feed(write("feed.zip", bytes(data)))


def test_a_table_or_extract_that_is_too_repetitive_to_be_real_is_refused(write, monkeypatch):
    monkeypatch.setattr(zips, "PACKED_FREELY_BYTES", 1000)
    blank = "\n" * (osm.PACKED_FREELY_BYTES // 16)
    with pytest.raises(ContentError, match=r"stops\.txt: .* limit of 200 times"):
        read_feed(write("feed.zip", feed(zipfile.ZIP_DEFLATED, stops=TABLES["stops"] + blank)))
    with pytest.raises(ContentError, match="limit of 200 times"):
        read_railway(write("a.osm.gz", gzip.compress(f"<osm>{blank}".encode())))
