import bz2
import gzip
import io
import lzma
import random
import tarfile
import zipfile

import pytest

from solver.errors import InputError
from tests.trainer.features.hands.written import CALLED_DOWN, DEFENDED, hand_of
from trainer.features.hands import archives, files
from trainer.features.hands.reading import Skipped, hands_in, read_into
from trainer.features.hands.store import HandStore

ONE, OTHER = CALLED_DOWN.encode(), DEFENDED.encode()


def zipped(members, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(data := io.BytesIO(), "w", method) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def tarred(members):
    with tarfile.open(fileobj=(data := io.BytesIO()), mode="w") as archive:
        for name, content in members.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return data.getvalue()


def with_first_header(data, offset, value):
    """Changes a byte in the first entry of a zip's list of members."""
    at = data.index(b"PK\1\2") + offset
    return data[:at] + bytes([value]) + data[at + 1 :]


@pytest.fixture
def found_in(tmp_path):
    def found_in(data, name="hands.zip"):
        (path := tmp_path / name).write_bytes(data)
        return [each for text in files.texts_in([path]) for each in hands_in(text)]

    return found_in


@pytest.mark.parametrize(
    "members",
    [
        {"./": b"", "./hands.txt": ONE},
        {".\\march\\": b"", ".\\march\\hands.txt": ONE, ".\\march\\.DS_Store": b"\0"},
        {"../.client/hands.txt": ONE},
        {"/a/hands.txt": ONE, "__MACOSX/a/._hands.txt": b"\0", "__MACOSX\\b": b"\0"},
        {"march.ZIP": zipped({"./day.zip": zipped({"hands.txt": ONE})})},
        {"hands.txt.gz": gzip.compress(ONE)},
    ],
)
@pytest.mark.parametrize("pack", [zipped, tarred])
def test_archives_as_tools_make_them(found_in, pack, members):
    assert found_in(pack(members), "download") == [hand_of(CALLED_DOWN)]


@pytest.mark.parametrize("compress", [gzip.compress, bz2.compress, lzma.compress])
def test_compressed_files(found_in, compress):
    assert found_in(compress(tarred({"./hands.txt": ONE})), "a.tgz") == [hand_of(CALLED_DOWN)]
    (cut,) = found_in(compress(ONE)[:-9], "a.gz")
    assert "damaged or cut short" in cut.reason


def spoilt_archives():
    both = {"é.txt": OTHER, "good.txt": ONE}
    for method in (zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA):
        data = zipped(both, method)
        yield data[:60] + b"\xff" * 20 + data[80:], "damaged"
    # Only the checksum shows that a card has changed.
    yield zipped(both, zipfile.ZIP_STORED).replace(b"[Th Jh]", b"[Tc Jh]"), "damaged"
    yield with_first_header(zipped(both), 8, 1), "password"
    yield with_first_header(zipped(both), 10, 9), "compression is not supported"
    yield zipped(both).replace("é.txt".encode(), b"\xff\xfe.txt"), "name cannot be decoded"
    yield zipped(both | {"é.txt": zipped(both)[:99]}), "damaged"
    yield zipped(both | {"é.txt": b"Rar!\x1a\x07"}), "RAR archive"
    yield zipped(both | {"é.txt": zipped({})}), "no file to read"


@pytest.mark.parametrize(("data", "reason"), spoilt_archives(), ids=range(10))
def test_a_bad_member_is_named_and_the_rest_is_read(found_in, data, reason):
    bad, good = found_in(data)
    assert reason in bad.reason and bad.file.endswith(".txt") and "hands.zip/" in bad.file
    assert good == hand_of(CALLED_DOWN)


def test_a_damaged_tar_is_named(found_in):
    data = tarred({"good.txt": ONE, "later.txt": OTHER}).replace(b"later", b"LATER")
    good, bad = found_in(data, "hands.tar")
    assert good == hand_of(CALLED_DOWN) and "later files" in bad.reason


def test_no_changed_byte_raises_or_gives_a_wrong_hand(found_in):
    rng, right = random.Random(0), hand_of(CALLED_DOWN)
    data = zipped({"é.txt": ONE, "in.zip": zipped({"b.txt": ONE})}, zipfile.ZIP_LZMA)
    for _ in range(150):
        at = rng.choice([rng.randrange(len(data)), len(data) - rng.randrange(1, 130)])
        found = found_in(data[:at] + rng.randbytes(1) + data[at + 1 :])
        assert found and all(isinstance(each, Skipped) or each == right for each in found)


@pytest.mark.parametrize("pack", [lambda text: zipped({"a.txt": text}), gzip.compress])
def test_the_size_limit_counts_across_nesting(found_in, monkeypatch, pack):
    monkeypatch.setattr(files, "MOST_BYTES", 10_000)
    inner = pack(ONE + b"\n" * 5000)
    first, second = found_in(zipped({"one": inner, "two": inner}))
    assert first == hand_of(CALLED_DOWN)
    assert second.file.endswith("hands.zip/two") and "too large" in second.reason


def test_nesting_has_an_end(found_in):
    data = ONE
    for _ in range(archives.MOST_DEPTH):
        data = zipped({"inner": data})
    assert found_in(data) == [hand_of(CALLED_DOWN)]
    assert "other archives" in found_in(zipped({"inner": data}))[0].reason


def test_bad_members_are_named_when_nothing_else_is_read(tmp_path, context):
    data = with_first_header(zipped({"locked.txt": ONE, "notes.txt": b"hello"}), 8, 1)
    (path := tmp_path / "hands.zip").write_bytes(data)
    with pytest.raises(InputError, match=r"locked\.txt: it needs a password"):
        read_into(HandStore(context.store), files.texts_in([path]))
