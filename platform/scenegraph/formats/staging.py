"""Labels that have been read and checked, and wait on disk for their images."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from pathlib import PurePosixPath

from msgspec.structs import replace

from scenegraph.formats.draft import SPLITS, Draft
from scenegraph.formats.names import Fit, Mention, pair_names, photo_suffix, without_suffix
from scenegraph.formats.spool import Spool
from scenegraph.progress import Progress
from scenegraph.records import ImageRecord, Split


class Staged(Spool[ImageRecord]):
    def __init__(self) -> None:
        super().__init__(ImageRecord)
        self._numbers: dict[Mention, int] = {}
        # Where a record says that its photo is, if not at its name.
        self._files: dict[Mention, str] = {}
        self._path_splits: dict[Mention, Split | None] = {}
        self._splits_named: set[Split | None] = set()
        self.has_boxed_sentences = False

    def __iter__(self) -> Iterator[Mention]:
        return iter(self._numbers)

    def __len__(self) -> int:
        return len(self._numbers)

    def take(self, drafts: Iterable[tuple[str, Draft]], progress: Progress) -> None:
        """Each draft comes with the path of its label file."""
        for done, (path, draft) in enumerate(drafts, 1):
            progress("Reading labels", done)
            if record := draft.record():
                mention = Mention(path.rpartition("/")[0], record.image)
                self.add(self._numbers.setdefault(mention, len(self._numbers)), record)
                boxes = (thing.box for s in record.sentences if s.graph for thing in s.graph.objects)
                self.has_boxed_sentences = self.has_boxed_sentences or any(boxes)
                if record.file:
                    self._files[mention] = record.file
                self._splits_named.add(self._path_splits.setdefault(mention, _split_in(path)))

    def records(self, mention: Mention) -> list[ImageRecord]:
        """Files called train and val give their images' splits, but one such file alone says nothing."""
        records = self.get(self._numbers[mention])
        if len(self._splits_named - {None}) > 1:
            return [replace(record, split=record.split or self._path_splits[mention]) for record in records]
        return records

    def photos_among(self, paths: Sequence[str]) -> dict[Mention, str]:
        """The photo, of those that came with the labels, that each mention means."""
        sought = {
            mention: Mention(mention.folder, self._files.get(mention, mention.name)) for mention in self
        }
        found = pair_names(set(sought.values()), paths, Fit.OTHER_FOLDER)
        return {mention: found[wanted] for mention, wanted in sought.items() if wanted in found}

    def own_names(self, mentions: Sequence[Mention]) -> dict[Mention, str]:
        """Names for images with no photo. The 1.jpg of train/ and the 1.jpg of test/ are different images."""
        splits = Counter(name for name, split in {(m.name, self._path_splits[m]) for m in mentions} if split)
        return {m: f"{m.folder}/{m.name}".lstrip("/") if splits[m.name] > 1 else m.name for m in mentions}

    def image_names(self, photos: dict[Mention, str], paths: Sequence[str]) -> dict[str, str]:
        """A labelled photo is called what its labels call it, unless another would then have that name too."""
        names = {path: path for path in paths}
        for mention, path in reversed(photos.items()):
            guessed = mention not in self._files and photo_suffix(mention.name) != photo_suffix(path)
            names[path] = (
                f"{without_suffix(mention.name)}{PurePosixPath(path).suffix}" if guessed else mention.name
            )
        uses = Counter(names.values())
        return {path: name if uses[name] == 1 else path for path, name in names.items()}


@lru_cache(maxsize=1)
def _split_in(path: str) -> Split | None:
    """The split that a path such as labels/val2017/1.txt names."""
    return next(
        (SPLITS[word] for word in reversed(re.findall("[a-z]+", path.lower())) if word in SPLITS), None
    )
