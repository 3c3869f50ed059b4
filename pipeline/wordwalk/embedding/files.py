"""A model's files, in a folder or on the Hugging Face hub."""

import json
import re
from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from wordwalk.errors import InputError
from wordwalk.io.download import writable_or_temporary


class ModelFiles:
    def __init__(self, model: str, revision: str | None = None) -> None:
        self.model, self.revision, self.is_local = model, revision, Path(model).is_dir()

    def find(self, name: str) -> Path | None:
        """A file by its place in the model, or None if the model has no such file."""
        if ".." in Path(name).parts or Path(name).is_absolute():
            raise InputError(f"{self.model} names a file outside itself, {name!r}. Choose another model.")
        if self.is_local:
            return path if (path := Path(self.model, name)).is_file() else None
        return self._download(Path(name).as_posix())

    def require(self, name: str) -> Path:
        if (path := self.find(name)) is None:
            raise InputError(f"{self.model} lacks {name}. Fetch or export the model again, or choose another.")
        return path

    def settings(self, name: str) -> Any:
        """What a file of JSON holds. One that is missing holds no settings."""
        try:
            return json.loads(path.read_bytes()) if (path := self.find(name)) else {}
        except ValueError as error:
            raise InputError(f"{name} of {self.model} is not JSON ({error}). Fetch the model again.") from None

    def _download(self, name: str) -> Path | None:
        """A cache that holds the file serves with no network, even if it is read-only, as in a container's image."""
        from huggingface_hub import constants, hf_hub_download, try_to_load_from_cache

        if self.revision is None and name not in self._listing:
            return None
        if isinstance(held := try_to_load_from_cache(self.model, name, revision=self.revision), str):
            return Path(held)
        if name not in self._listing:
            return None
        cache = writable_or_temporary(Path(constants.HF_HUB_CACHE))
        return Path(self._ask(partial(hf_hub_download, self.model, name, revision=self.revision, cache_dir=cache)))

    @cached_property
    def _listing(self) -> set[str]:
        """The model's files, which fixes its commit. Without a network, the model is what the cache holds of it."""
        from huggingface_hub import model_info, try_to_load_from_cache

        try:
            about = self._ask(partial(model_info, self.model, revision=self.revision))
        except InputError:
            is_name = re.fullmatch(r"[\w.-]+(/[\w.-]+)?", self.model)
            held = is_name and try_to_load_from_cache(self.model, "tokenizer.json", revision=self.revision)
            if not isinstance(held, str):
                raise
            folder = Path(held).parent
            self.revision = folder.name
            return {file.relative_to(folder).as_posix() for file in folder.rglob("*")}
        self.revision = about.sha
        return {file.rfilename for file in about.siblings or ()}

    def _ask[Answer](self, request: Callable[..., Answer]) -> Answer:
        try:
            try:
                return request()
            except PermissionError:
                # The client looks for a saved login in the home folder, which may be another user's.
                return request(token=False)
        except Exception as error:  # The hub's errors span OSError, ValueError and its HTTP client's.
            raise InputError(
                f"{self.model} is no folder, file or corpus here, and the Hugging Face hub did not give it "
                f"({type(error).__name__}). Check the name and the network."
            ) from None
