import io
import struct
import zipfile
import zlib

import pytest
from django.core.files.storage import default_storage
from PIL import ExifTags, Image

from annotation.actions.imports import import_files
from annotation.photos import prepare_photo
from scenegraph.errors import InputError
from scenegraph.progress import silent
from tests.support import encoded, photo, sources

RED, BLUE = (220, 30, 30), (30, 30, 220)


def two_colours(size=(400, 200)):
    """Red on the left, blue on the right."""
    picture = Image.new("RGB", size, BLUE)
    picture.paste(RED, (0, 0, size[0] // 2, size[1]))
    return picture


def opened(data):
    return Image.open(io.BytesIO(data))


def colour(data, at):
    return pytest.approx(opened(data).convert("RGB").getpixel(at), abs=12)


def located(orientation=1):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    exif[ExifTags.IFD.GPSInfo] = {
        ExifTags.GPS.GPSLatitudeRef: "N",
        ExifTags.GPS.GPSAreaInformation: b"SECRET",
    }
    return exif


def zipped(files, compression=zipfile.ZIP_STORED):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", compression) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return out.getvalue()


def imported(project, files):
    return import_files(project, sources(files), silent)


def names(project):
    return set(project.images.values_list("name", flat=True))


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "TIFF", "HEIF"])
def test_a_photo_stored_on_its_side_is_made_upright(kind):
    made = prepare_photo(encoded(two_colours(), kind, exif=located(6).tobytes()))
    assert (made.width, made.height) == opened(made.full).size == (200, 400)
    assert (colour(made.full, (100, 50)), colour(made.full, (100, 350))) == (RED, BLUE)


@pytest.mark.parametrize("orientation", [1, 6])
@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_no_copy_keeps_a_location(kind, orientation):
    more = {"xmp": b"<gps>SECRET</gps>", "comment": b"SECRET"} if kind == "JPEG" else {}
    original = encoded(two_colours((2400, 200)), kind, exif=located(orientation), **more)
    assert b"SECRET" in original
    made = prepare_photo(original + b"SECRET appended video")
    for copy in (made.full, made.preview, made.thumb):
        assert b"SECRET" not in copy and not opened(copy).getexif()


@pytest.mark.parametrize("progressive", [False, True])
def test_an_upright_jpeg_keeps_its_exact_pixels(progressive):
    original = encoded(
        Image.effect_noise((300, 200), 60).convert("RGB"), exif=located(), progressive=progressive
    )
    assert opened(prepare_photo(original).full).tobytes() == opened(original).tobytes()


@pytest.mark.parametrize(
    ("picture", "kind", "shown"),
    [
        (two_colours().convert("CMYK"), "JPEG", RED),
        (two_colours(), "GIF", RED),
        (two_colours(), "BMP", RED),
        (two_colours(), "AVIF", RED),
        (Image.new("I;16", (40, 20), 32768), "PNG", (128, 128, 128)),
        (Image.new("I;16B", (40, 20), 32896), "TIFF", (128, 128, 128)),
        (Image.new("RGBA", (40, 20), (0, 0, 0, 0)), "PNG", (255, 255, 255)),
        (Image.new("1", (40, 20), 1), "TIFF", (255, 255, 255)),
    ],
)
def test_other_kinds_of_image_are_shown_in_their_own_colours(picture, kind, shown):
    made = prepare_photo(encoded(picture, kind))
    assert opened(made.full).format in ("JPEG", "PNG")
    assert colour(made.full, (5, 5)) == shown and colour(made.thumb, (5, 5)) == shown


@pytest.mark.parametrize("side", [10_001, 60_000])
def test_too_many_pixels_are_refused_from_the_header(side):
    data = bytearray(encoded(Image.new("L", (8, 8)), "PNG"))
    data[16:24] = struct.pack(">II", side, side)
    data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    with pytest.raises(InputError, match="100 megapixels"):
        prepare_photo(bytes(data))


def test_bad_files_are_named_and_the_rest_go_in(project):
    whole = encoded(Image.effect_noise((300, 200), 60))
    report = imported(
        project, {"PHOTO.JPG": photo(), "cut.jpg": whole[:5000], "empty.png": b"", "page.jpg": b"<html>"}
    )
    assert names(project) == {"PHOTO.JPG"}
    assert [name for name, _ in report.skipped] == ["cut.jpg", "empty.png", "page.jpg"]


def test_photos_with_like_names_stay_apart(project):
    files = {name: photo() for name in ("a/p.jpg", "b/p.jpg", "p_1.jpg", "p.png")}
    imported(project, files)
    assert names(project) == set(files)


def test_the_same_bytes_are_one_image_and_the_report_says_so(project):
    data = photo()
    [(name, reason)] = imported(project, {"a.jpg": data, "b.jpg": data}).skipped
    assert (names(project), name) == ({"a.jpg"}, "b.jpg")
    assert "same photo as a.jpg" in reason
    imported(project, {"a.jpg": data})
    assert names(project) == {"a.jpg"}


def test_a_new_photo_with_an_old_name_replaces_nothing(project):
    imported(project, {"IMG_1.jpg": photo()})
    imported(project, {"IMG_1.jpg": photo()})
    assert names(project) == {"IMG_1.jpg", "IMG_1 (2).jpg"}


def test_a_zip_keeps_its_names_and_drops_its_litter(project):
    files = {
        "cre\u0300me 1.jpg": photo(),
        "고양이.jpg": photo(),
        "../../out.jpg": photo(),
        "__MACOSX/._a.jpg": b"x",
        ".DS_Store": b"x",
    }
    report = imported(project, {"trip.zip": zipped(files)})
    assert (names(project), report.skipped) == ({"crème 1.jpg", "고양이.jpg", "out.jpg"}, [])


def test_a_zip_from_macos_has_utf8_names_with_no_flag(project):
    archive = zipped({"crXXme.jpg": photo()}).replace(b"crXXme", "crème".encode())
    imported(project, {"trip.zip": archive})
    assert names(project) == {"crème.jpg"}


@pytest.mark.parametrize(
    ("archive", "cause"),
    [
        (lambda: zipped({"a.jpg": bytes(70 * 2**20)}, zipfile.ZIP_DEFLATED), "200 times"),
        (lambda: zipped({"a.jpg": photo()})[:-30], "damaged"),
    ],
)
def test_a_bad_zip_is_refused(project, archive, cause):
    with pytest.raises(InputError, match=cause):
        imported(project, {"trip.zip": archive()})


def test_deleting_an_image_deletes_its_files(project, cast):
    imported(project, {"a.jpg": photo()})
    image = project.images.get()
    cast.worker.describe("a red bus")
    address = f"/p/streets/images/{image.pk}/delete/"
    assert "1 sentence" in cast.owner.browser.get(address).text
    cast.owner.browser.post(address)
    assert not project.images.exists() and not project.slots.exists()
    assert not default_storage.exists(image.file_key()) and not default_storage.exists(
        image.file_key("thumb")
    )
