"""Each launch is a process of its own, on a copy of the solver that the test may edit."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import solver

KERNEL = """
from solver.factor import FACTOR
from solver.jit.kernel import kernel

@kernel
def scaled(x):
    return FACTOR * x
"""
LAUNCH = "from solver.scaled import scaled; print(scaled(7), len(scaled._cache_hits))"


@pytest.fixture
def install(tmp_path):
    source, copy = Path(solver.__file__).parent, tmp_path / "install" / "solver"
    shutil.copytree(source / "jit", copy / "jit", ignore=shutil.ignore_patterns("__py*"))
    shutil.copy(source / "files.py", copy)  # The cache writes its entries with this.
    (copy / "__init__.py").touch()
    (copy / "scaled.py").write_text(KERNEL)
    (copy / "factor.py").write_text("FACTOR = 2")
    return copy


def launch(install, cache):
    """The kernel's answer, and whether it came from the cache."""
    environment = os.environ | {"NUMBA_CACHE_DIR": str(cache)}
    printed = subprocess.check_output(
        [sys.executable, "-B", "-c", LAUNCH], cwd=install.parent, env=environment, text=True
    )
    return tuple(map(int, printed.split()))


@pytest.mark.slow
def test_a_change_to_a_file_that_a_kernel_imports_compiles_it_again(install, tmp_path):
    files = set(install.rglob("*"))
    assert [launch(install, tmp_path / "cache") for _ in range(2)] == [(14, False), (14, True)]
    (install / "factor.py").write_text("FACTOR = 3")
    assert launch(install, tmp_path / "cache") == (21, False)
    assert set(install.rglob("*")) == files


@pytest.mark.slow
def test_a_damaged_entry_is_compiled_again_and_mended(install, tmp_path):
    launch(install, tmp_path / "cache")
    (entry,) = (tmp_path / "cache").rglob("*.kernel")
    whole = entry.read_bytes()
    one_byte_off = bytearray(whole)
    one_byte_off[whole.index(b"\x7fELF" if b"\x7fELF" in whole else b"scaled") + 100] ^= 1
    for damaged in (b"", whole[: len(whole) // 2], one_byte_off):
        entry.write_bytes(damaged)
        assert launch(install, tmp_path / "cache") == (14, False)
    assert launch(install, tmp_path / "cache") == (14, True)


@pytest.mark.slow
def test_old_versions_do_not_pile_up(install, tmp_path):
    for version in range(20):
        (tmp_path / "cache" / "akq-kernels" / str(version)).mkdir(parents=True)
    launch(install, tmp_path / "cache")
    assert len(list((tmp_path / "cache" / "akq-kernels").iterdir())) == 8
    assert launch(install, tmp_path / "cache") == (14, True)


@pytest.mark.slow
def test_with_nowhere_to_cache_it_still_runs(install):
    assert launch(install, install / "factor.py") == (14, False)
