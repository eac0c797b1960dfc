"""Pictures as files, for channels that can only name one."""

from __future__ import annotations

import tempfile
from functools import cached_property
from itertools import count
from pathlib import Path

MAX_IMAGES = 200


class ImageFolder:
    """A private temporary folder of the newest pictures. It outlives the command, whose output names them."""

    def __init__(self) -> None:
        self._owners: dict[Path, str] = {}
        self._numbers = count(1)

    def save(self, png: bytes, owner: str = "") -> Path:
        path = self._folder / f"{next(self._numbers)}.png"
        path.write_bytes(png)
        self._owners[path] = owner
        if len(self._owners) > MAX_IMAGES:
            self._delete(next(iter(self._owners)))
        return path

    def forget(self, owner: str = "") -> None:
        for path in [path for path, its_owner in self._owners.items() if its_owner == owner]:
            self._delete(path)

    @cached_property
    def _folder(self) -> Path:
        return Path(tempfile.mkdtemp(prefix="whymath-"))

    def _delete(self, path: Path) -> None:
        path.unlink(missing_ok=True)
        del self._owners[path]
