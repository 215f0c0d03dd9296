import pytest

from scenegraph.formats.names import Fit, Mention, pair_names


@pytest.mark.parametrize(
    ("names", "paths", "expected"),
    [
        (["p.jpg"], ["photos/P.JPG", "photos/p_1.jpg"], ["photos/P.JPG"]),
        (["data/train/p.jpg"], ["p.jpg"], ["p.jpg"]),
        (["p.jpg"], ["p.png"], ["p.png"]),
        (["p.jpg"], ["x/p.png", "x/p.jpg"], ["x/p.jpg"]),
        (["p.jpg"], ["a/p.jpg", "b/p.jpg"], [None]),
        (["a/p.jpg", "b/p.jpg"], ["x/a/p.jpg"], ["x/a/p.jpg", None]),
        (["a/p.jpg", "b/p.jpg"], ["p.jpg"], [None, None]),
        (["p.jpg", "p.png"], ["p.jpg"], ["p.jpg", None]),
    ],
)
def test_a_name_finds_the_one_path_that_it_can_mean(names, paths, expected):
    mentions = [Mention("", name) for name in names]
    found = pair_names(mentions, paths, Fit.OTHER_FOLDER)
    assert [found.get(mention) for mention in mentions] == expected


def test_labels_prefer_the_photos_near_them():
    mentions = [Mention(f"{split}/Annotations", "1.jpg") for split in ("train", "test")]
    found = pair_names(mentions, ["test/JPEGImages/1.jpg", "train/JPEGImages/1.jpg"], Fit.OTHER_FOLDER)
    assert [found[mention] for mention in mentions] == ["train/JPEGImages/1.jpg", "test/JPEGImages/1.jpg"]


def test_another_folder_counts_only_when_asked():
    mention = Mention("", "a/p.jpg")
    assert pair_names([mention], ["b/p.jpg"], Fit.OTHER_SUFFIX) == {}
    assert pair_names([mention], ["b/p.jpg"], Fit.OTHER_FOLDER) == {mention: "b/p.jpg"}
