"""How every numba kernel is compiled, and cached on disk.

We keep our own cache because numba's writes beside the source, misses a change to any file that a
kernel imports, and runs whatever bytes it finds.
"""

from __future__ import annotations

import hashlib
import os
import pickle
import shutil
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
import platformdirs
from numba.core import caching, compiler, serialize

from solver.files import replacing

Function = TypeVar("Function", bound=Callable[..., object])

_SOLVER = Path(__file__).parents[1]
_VERSIONS_KEPT = 8
_CHECKSUM_BYTES = hashlib.sha256().digest_size


def kernel(function: Function) -> Function:
    """Compile with a cache on disk, and without the GIL, so that a screen can draw meanwhile."""
    compiled: Any = numba.njit(nogil=True, error_model="numpy")(function)
    compiled._cache = KernelCache(function)  # numba has no public way to give it a cache.
    return cast(Function, compiled)


def inlined(function: Function) -> Function:
    """Compile a part of a kernel. Python cannot call it, and it does no reference counting."""
    options: dict[str, Any] = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "_nrt": False}
    return cast(Function, numba.njit(error_model="numpy", forceinline=True, **options)(function))


class KernelCache(caching.NullCache):
    """One file for each signature: a checksum, then the compiled code."""

    def __init__(self, function: Callable[..., object]) -> None:
        self._name = function.__name__
        self._source = Path(function.__code__.co_filename)

    def load_overload(self, sig: object, target_context: Any) -> Any:
        target_context.refresh()
        with suppress(Exception):  # Whatever is wrong, compiling again mends it.
            stored = self._path(sig, target_context).read_bytes()
            checksum, code = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
            if checksum == hashlib.sha256(code).digest():
                result: Any = compiler.CompileResult
                return result._rebuild(target_context, *pickle.loads(code))
        return None

    def save_overload(self, sig: object, cres: Any) -> None:
        if cres.library.has_dynamic_globals:  # It holds addresses in this process.
            return
        dumps: Callable[[object], bytes] = serialize.dumps
        code = dumps(cres._reduce())
        with suppress(OSError):  # With nowhere to write, each launch compiles.
            path = self._path(sig, cres.target_context)
            if not path.parent.exists():
                path.parent.mkdir(parents=True, exist_ok=True)
                _drop_old_versions(path.parent)
            with replacing(path) as partial:
                partial.write_bytes(hashlib.sha256(code).digest() + code)

    def _path(self, sig: object, target_context: Any) -> Path:
        processor = target_context.codegen().magic_tuple()
        key = _digest(repr((sig, processor)).encode(), self._source.read_bytes())
        return _folder() / f"{self._name}-{key}.kernel"


@cache
def _folder() -> Path:
    root = os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_path("akq", appauthor=False)
    versions = repr((sys.version, numba.__version__, np.__version__)).encode()
    sources = (path.read_bytes() for path in sorted(_SOLVER.rglob("*.py")))
    return Path(root) / "akq-kernels" / _digest(versions, *sources)


def _digest(*parts: bytes) -> str:
    return hashlib.sha256(b"\0".join(parts)).hexdigest()[:16]


def _drop_old_versions(current: Path) -> None:
    others = set(current.parent.iterdir()) - {current}
    for folder in sorted(others, key=lambda path: -path.stat().st_mtime)[_VERSIONS_KEPT - 1 :]:
        shutil.rmtree(folder, ignore_errors=True)
