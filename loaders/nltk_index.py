"""Corpora from NLTK's downloader."""

from contextlib import closing
from pathlib import Path

from sensegraph.graph.progress import meter
from sensegraph.loaders.fetching import SourceError, unzip, within

INDEX_URL: str | None = None  # NLTK's own
# NLTK would wait two minutes on a firewall that drops packets.
INDEX_SECONDS = 8.0
# NLTK reports percentages, of which the download is the first 80.
DOWNLOAD_PERCENT = 80


def fetch(target: Path, work: Path) -> None:
    """Make `target`, the folder of the corpus of that name. NLTK verifies the checksum."""
    from nltk import downloader

    client = downloader.Downloader(INDEX_URL, download_dir=str(work))
    try:
        package = within(INDEX_SECONDS, lambda: client.info(target.name))
    except (OSError, ValueError, SyntaxError) as error:  # a proxy's HTML page is a SyntaxError
        raise SourceError(f"NLTK's index did not give {target.name} ({error}).") from error

    with (
        meter(f"Downloading {target.name} from NLTK", package.size, "B") as advance,
        closing(client.incr_download(package, str(work))) as messages,
    ):
        done = 0
        for message in messages:
            if isinstance(message, downloader.ErrorMessage):
                raise SourceError(f"NLTK's download failed ({message.message}).")
            if isinstance(message, downloader.FinishDownloadMessage):
                break
            if isinstance(message, downloader.ProgressMessage):
                step = int(package.size * message.progress / DOWNLOAD_PERCENT) - done
                advance(step)
                done += step
        advance(package.size - done)
    unzip(work / package.filename, target, work)
