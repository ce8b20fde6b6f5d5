"""Fetching the sentence encoder from Hugging Face on first use."""

import os
from importlib.util import find_spec
from pathlib import Path

from sensegraph.base.checksums import checksum, matches
from sensegraph.base.errors import DataError
from sensegraph.base.extras import require
from sensegraph.base.files import NO_ROOM, home
from sensegraph.base.lazy import lazy_imports
from sensegraph.base.progress import say
from sensegraph.loaders.download.folders import kept_folder

with lazy_imports(globals()):
    import huggingface_hub

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
SHA256 = {
    "tokenizer.json": "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
    "onnx/model.onnx": "759c3cd2b7fe7e93933ad23c4c9181b7396442a2ed746ec7c1d46192c469c46e",
}
"""Fitted weights and cached vectors hold for these very files."""
_LIBRARIES = ("huggingface_hub", "onnxruntime", "tokenizers")


def encoder_folder() -> Path:
    """Return the folder that `Encoder` takes. Once it is there, the network is not used."""
    require("encoder", *_LIBRARIES)
    target = _target()
    return kept_folder(target, lambda work: _fetch(target, work), _is_whole)


def has_encoder() -> bool:
    """Return whether the encoder can be used without installing or fetching anything."""
    return all(map(find_spec, _LIBRARIES)) and _is_whole(_target())


def _target() -> Path:
    return home() / "models" / REPOSITORY.partition("/")[2]


def _is_whole(folder: Path) -> bool:
    return matches(folder, {Path(name).name: expected for name, expected in SHA256.items()})


def _fetch(target: Path, work: Path) -> None:
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")  # read when the library is first used
    say(f"Fetching the encoder {REPOSITORY} (91 MB) into {target}")
    advice = (
        f"Check the network and try again, or put {' and '.join(SHA256)} from "
        f"https://huggingface.co/{REPOSITORY} side by side in {target}."
    )
    files = []
    for name, expected in SHA256.items():
        try:
            file = huggingface_hub.hf_hub_download(
                REPOSITORY, name, revision=REVISION, local_dir=work, token=False
            )
        except Exception as error:  # the hub's client lets its HTTP library's errors through
            if getattr(error, "errno", None) in NO_ROOM:
                raise
            cause = error.__cause__ or error
            reason = str(cause).strip().partition("\n")[0].rstrip(".") or type(cause).__name__
            raise DataError(f"Could not fetch the encoder: {reason}. {advice}") from error
        if checksum(Path(file)) != expected:
            raise DataError(f"The encoder's {name} arrived with the wrong checksum. {advice}")
        files.append(Path(file))
    target.mkdir(exist_ok=True)
    for path in files:
        path.replace(target / path.name)
