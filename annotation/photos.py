"""Making a photo fit to store: upright, in a form that browsers show, and with no metadata but its colours."""

import hashlib
import io
import warnings
from dataclasses import dataclass

import pillow_heif
from PIL import ExifTags, Image, ImageCms, ImageOps, UnidentifiedImageError

from annotation.models.images import PREVIEW_SIDE
from scenegraph.errors import InputError

MAX_PIXELS = 100_000_000
MAX_BYTES = 256 * 2**20
THUMB_SIDE = 400
FORMATS = ["JPEG", "PNG", "WEBP", "GIF", "TIFF", "BMP", "HEIF", "AVIF"]
_LOSSY = {"JPEG", "MPO", "HEIF", "AVIF"}
_TOO_LARGE = f"The photo has more than {MAX_PIXELS // 10**6} megapixels, which is the limit."

pillow_heif.register_heif_opener()
warnings.simplefilter("ignore", Image.DecompressionBombWarning)  # We apply a limit of our own.


@dataclass(frozen=True)
class Photo:
    digest: str
    suffix: str
    width: int
    height: int
    full: bytes
    preview: bytes | None  # None when the photo is small enough to be its own.
    thumb: bytes


def prepare_photo(data: bytes) -> Photo:
    if not data:
        raise InputError("The file is empty.")
    try:
        with Image.open(io.BytesIO(data), formats=FORMATS) as image:
            if image.width * image.height > MAX_PIXELS:
                raise InputError(_TOO_LARGE)
            return _prepare(image, data)
    except InputError:
        raise
    except Image.DecompressionBombError:
        raise InputError(_TOO_LARGE) from None
    except UnidentifiedImageError:
        raise InputError("This is not a JPEG, PNG, WebP, GIF, TIFF, BMP, HEIC or AVIF image.") from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:
        raise InputError(f"The image is damaged or cut short ({error}).") from None


def _prepare(image: Image.Image, data: bytes) -> Photo:
    upright = image.getexif().get(ExifTags.Base.Orientation, 1) not in range(2, 9)
    if image.format in ("JPEG", "MPO") and image.mode in ("RGB", "L") and upright:
        # Nothing needs to change, so the pixels are not compressed a second time.
        (width, height), suffix, full = image.size, "jpg", _jpeg_without_metadata(data)
        scale = (PREVIEW_SIDE if max(width, height) > PREVIEW_SIDE else THUMB_SIDE * 0.75) / max(
            width, height
        )
        image.draft(None, (max(1, int(width * scale)), max(1, int(height * scale))))
        image.load()
    else:
        suffix = "jpg" if image.format in _LOSSY else "png"
        image = _displayable(ImageOps.exif_transpose(image))
        (width, height), full = image.size, _encode(image, suffix, quality=95, subsampling=0)
    preview = None
    if max(width, height) > PREVIEW_SIDE:
        image.thumbnail((PREVIEW_SIDE, PREVIEW_SIDE))
        preview = _encode(image, "jpg", quality=88)
    image.thumbnail((THUMB_SIDE, THUMB_SIDE))
    return Photo(
        hashlib.sha256(full).hexdigest(),
        suffix,
        width,
        height,
        full,
        preview,
        _encode(image, "jpg", quality=80),
    )


def _displayable(image: Image.Image) -> Image.Image:
    """Eight bits a channel, grey or RGB, with white behind anything transparent."""
    profile = image.info.get("icc_profile")
    if image.mode == "CMYK":
        if profile:
            source, screen = ImageCms.ImageCmsProfile(io.BytesIO(profile)), ImageCms.createProfile("sRGB")
            image = ImageCms.profileToProfile(image, source, screen, outputMode="RGB") or image
        profile = None
    if image.mode.startswith("I") or image.mode == "F":
        image = image.convert("F")
        # Converting straight to eight bits would turn everything above 255 white.
        highest: float = image.getextrema()[1]  # type: ignore[assignment]
        white = next((limit for limit in (1, 255, 4095, 65535) if highest <= limit), highest)
        image = image.point(lambda value: value * (255 / white) + 0.5).convert("L")
    elif image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    image = image.convert("L" if image.mode in ("1", "L") else "RGB")
    image.info = {"icc_profile": profile} if profile else {}
    return image


def _encode(image: Image.Image, suffix: str, **jpeg_options: int) -> bytes:
    out = io.BytesIO()
    profile = image.info.get("icc_profile")
    image.info = {"icc_profile": profile}  # Pillow would copy a comment from here.
    if suffix == "png":
        image.save(out, "PNG", icc_profile=profile, compress_level=3)
    else:
        image.save(out, "JPEG", icc_profile=profile, **jpeg_options)
    return out.getvalue()


def _jpeg_without_metadata(data: bytes) -> bytes:
    """Copy the segments that decoding needs: no EXIF, XMP, IPTC, comment, or appended picture or video."""
    kept, position = [data[:2]], 2
    while (position := data.index(b"\xff", position)) + 4 < len(data) and (
        marker := data[position + 1]
    ) != 0xDA:
        if marker in (0x00, 0xFF):  # Padding.
            position += 1
            continue
        segment = data[position : position + 2 + int.from_bytes(data[position + 2 : position + 4])]
        is_metadata = 0xE0 <= marker <= 0xEF or marker == 0xFE
        if not is_metadata or segment[4:].startswith((b"JFIF\0", b"ICC_PROFILE\0", b"Adobe")):
            kept.append(segment)
        position += len(segment)
    scans, end, _ = data[position:].partition(b"\xff\xd9")
    return b"".join([*kept, scans, end])
