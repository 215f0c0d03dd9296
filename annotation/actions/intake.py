"""Taking photos into a project."""

import io
import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import PurePosixPath

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from msgspec.structs import replace

from annotation.actions.labelling import Revised, as_record, write
from annotation.actions.slots import settle_images
from annotation.actions.undo import Journal, state_of
from annotation.models.images import Image, split_for
from scenegraph.errors import InputError
from scenegraph.formats.fitting import fitted
from scenegraph.formats.names import Fit, Mention, pair_names
from scenegraph.formats.report import ImportReport
from scenegraph.progress import Progress
from scenegraph.sources import MAX_NAME, READ_ERRORS, Source
from workspace import sql
from workspace.actions.projects import next_revision
from workspace.models.projects import Project

BATCH = 50


class Intake:
    """With no journal it is a dry run, which checks every photo and stores none."""

    def __init__(self, project: Project, report: ImportReport, journal: Journal | None) -> None:
        self.project, self.report, self.journal = project, report, journal
        # What a dry run would have stored, by name.
        self.unsaved: dict[str, Image] = {}
        self._unsaved_digests: dict[str, str] = {}

    def add_photos(
        self, sources: Sequence[Source], names: dict[str, str], progress: Progress
    ) -> dict[str, str]:
        """Store each file under the name given for its path, and give the name of the image that it became.

        A bad file is reported by name, and the rest go in.
        """
        if not sources:
            return {}
        waiting = self.project.images.filter(digest="").values_list("name", flat=True)
        awaited = pair_names([Mention("", name) for name in names.values()], waiting, Fit.OTHER_SUFFIX)
        taken = {}
        with ThreadPoolExecutor(min(4, os.cpu_count() or 1)) as pool:
            for start in range(0, len(sources), BATCH):
                progress("Adding photos", start, len(sources))
                batch = sources[start : start + BATCH]
                prepared = list(pool.map(self._prepare, batch))
                with sql.write_transaction():
                    if self.journal:
                        next_revision(self.project)
                    added = []
                    for source, image in zip(batch, prepared, strict=True):
                        if isinstance(image, InputError):
                            self.report.skip(source.name, str(image))
                            continue
                        name = names[source.name]
                        image.name = awaited.get(Mention("", name), name)
                        taken[source.name] = self._register(image)
                        added += [image.pk] if image.pk else []
                    settle_images(self.project, added)
        progress("Adding photos", len(sources), len(sources))
        return taken

    def _prepare(self, source: Source) -> Image | InputError:
        """Write a photo's files, and give its unsaved row."""
        from annotation.photos import prepare_photo  # Pillow is slow to import, and labels don't need it.

        try:
            data = _read(source)
            photo = prepare_photo(data)
        except InputError as error:
            return error
        image = Image(
            project=self.project,
            digest=photo.digest,
            suffix=photo.suffix,
            width=photo.width,
            height=photo.height,
            orientation=_orientation(data),
        )
        for key, content in [
            (image.file_key("thumb"), photo.thumb),
            (image.file_key("preview"), photo.preview),
            (image.file_key(), photo.full),
        ]:
            if self.journal and content and not default_storage.exists(key):
                default_storage.save(key, ContentFile(content))
        return image

    def _register(self, image: Image) -> str:
        images = self.project.images
        twins = images.filter(digest=image.digest).exclude(digest="").values_list("name", flat=True)
        if twin := self._unsaved_digests.get(image.digest) or twins.first():
            if f"/{twin}".endswith(f"/{image.name}") or f"/{image.name}".endswith(f"/{twin}"):
                self.report.remark("photos already here")
            else:
                self.report.skip(image.name, f"It is a duplicate: the same photo as {twin}.")
            return twin
        namesake = images.filter(name=image.name).first()
        if namesake and namesake.digest:
            path = PurePosixPath(image.name)
            numbered = (str(path.with_stem(f"{path.stem} ({number})")) for number in count(2))
            image.name = next(name for name in numbered if not images.filter(name=name).exists())
            self.report.note(str(path), f"Another photo has this name, so this one is {image.name}.")
            namesake = None
        self.report.add("images", not namesake)
        self.report.add("photos")
        image.split = split_for(image.name)
        if namesake:
            self._attach(image, namesake)
        elif self.journal:
            self.journal.new_images.add(sql.insert(image).pk)
        if not self.journal:
            self.unsaved[image.name], self._unsaved_digests[image.digest] = image, image.name
        return image.name

    def _attach(self, photo: Image, image: Image) -> None:
        """Give a photo to the labels that came before it."""
        self.report.remark("photos that labels were waiting for")
        sentences = list(image.sentences.order_by("pk"))
        record = fitted(
            as_record(image, sentences), photo.width or 0, photo.height or 0, photo.orientation, self.report
        )
        if self.journal:
            self.journal.remember(state_of(image))
            sql.update(image, digest=photo.digest, suffix=photo.suffix, orientation=photo.orientation)
            write(
                self.project, [Revised(image, sentences, replace(record, size_assumed=False))], self.journal
            )
            photo.pk = image.pk


def _read(source: Source) -> bytes:
    from annotation.photos import MAX_BYTES

    if source.size > MAX_BYTES:
        raise InputError(f"The file is larger than {MAX_BYTES >> 20} MB, which is the limit.")
    if len(source.name) > MAX_NAME - 10:
        raise InputError(f"Its path is longer than {MAX_NAME - 10} characters.")
    try:
        with source.open() as file:
            return file.read()
    except READ_ERRORS as error:
        raise InputError(f"The file can't be read ({error}).") from None


def _orientation(data: bytes) -> int:
    from PIL import ExifTags
    from PIL import Image as Picture

    with Picture.open(io.BytesIO(data)) as picture:
        # Asking a PNG would decode it a second time.
        found = picture.getexif().get(ExifTags.Base.Orientation, 1) if "exif" in picture.info else 1
    return int(found) if found in range(1, 9) else 1
