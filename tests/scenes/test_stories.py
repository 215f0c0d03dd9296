import io
import zipfile

import pytest
from msgspec.structs import replace

from scenegraph.errors import InputError
from scenes.stories import read_stories
from tests.scenes.toy import official_files, toy_stories
from tests.support import sources


def test_the_official_zip_is_read_with_its_empty_scenes_and_blank_lines():
    stories = toy_stories(12)
    stories[3] = replace(stories[3], pieces=())
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        for name, data in (official_files(stories) | {"RenderedScenes/Scene0_0.png": b""}).items():
            archive.writestr(f"AbstractScenes_v1.1/{name}", data)
    found = read_stories(sources({"AbstractScenes_v1.1.zip": out.getvalue()}))
    assert [(s.descriptions, s.pieces) for s in found] == [(s.descriptions, s.pieces) for s in stories]
    assert [story.group for story in found] == ["class-0"] * 10 + ["class-1"] * 2


@pytest.mark.parametrize(
    ("layouts", "cause"),
    [
        (b"", "Scenes_10020.txt is missing or empty"),
        (b"1\n0 2\na.png 0 3 10 10 0 0", "should have 2 pieces, and has 1"),
        (b"1\n0 1\na.png 0 8 10 10 0 0", "Line 3"),
        (b"1\n0 1\na.png 0 -1 10 10 0 0", "Line 3"),
        (b"1\n0 1\na.png 2 35 10 10 0 0", "Line 3"),
        (b"1\n0 1\na.png 0 3 ten 10 0 0", "Line 3"),
    ],
)
def test_a_damaged_file_is_refused_with_its_place(layouts, cause):
    with pytest.raises(InputError, match=cause):
        read_stories(sources(official_files(toy_stories(1)) | {"Scenes_10020.txt": layouts}))
