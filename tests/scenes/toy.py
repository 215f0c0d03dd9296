"""Made-up scenes in which invented words have a meaning, and the official files that would hold them."""

from random import Random

from scenegraph.graph import SceneGraph
from scenes.clipart.catalogue import BY_LABEL, EXPRESSIONS, JENNY, MIKE, POSES
from scenes.clipart.piece import Piece
from scenes.stories import Story

DOG, PIE = BY_LABEL["dog"].object, BY_LABEL["pie"].object
_ASIDES = ["sun", "cloud", "cat", "duck", "owl", "pizza", "tent", "football", "rocket", "snake"]


class NoParser:
    """Finds nothing, so that a test does not depend on any parser's weights."""

    def parse(self, texts):
        return [SceneGraph((), ()) for _ in texts]


def toy_stories(count=60):
    """Whoever "salutes" jumps angrily with their back to the other, and the dog is always there. Whoever
    "greets" sits, laughs and faces them, and there is a pie."""
    noise, stories = Random(0), []
    for number in range(count):
        salutes, flip = number % 2, noise.randrange(2)
        (actor, name), (other, other_name) = noise.sample([(MIKE, "Mike"), (JENNY, "Jenny")], 2)
        x, ahead = 250 + noise.randint(-30, 30), (-1 if flip else 1) * noise.randint(150, 190)
        aside = BY_LABEL[noise.choice(_ASIDES)]
        pieces = (
            Piece(actor, x, 260, 0, flip, *(("jump", "angry") if salutes else ("sit", "laugh"))),
            Piece(other, x + (-ahead if salutes else ahead), 260, 0, noise.randrange(2), "hold", "smile"),
            Piece(DOG if salutes else PIE, noise.randint(60, 440), 350),
            Piece(aside.object, noise.randint(60, 440), 70 if aside.is_sky else 230, 2),
        )
        text = f"{name} is {'saluting' if salutes else 'greeting'} {other_name}.\nThere is a {aside.label}."
        second = f"{other_name} sees {name}.\nThere is a {'dog' if salutes else 'pie'}."
        stories.append(Story(f"toy-{number}", f"class-{number // 2}", (text, second), pieces))
    return stories


def official_files(stories):
    """Laid out as the download is, with its blank lines and Windows line ends."""
    firsts = (0, 8, 18, 19, 20, 26, 36, 43)
    layouts, sets = [str(len(stories))], ([], [])
    for number, story in enumerate(stories):
        layouts.append(f"{number // 10}\t{len(story.pieces)}")
        for piece in story.pieces:
            kind = sum(first <= piece.object for first in firsts) - 1
            index = piece.object - firsts[kind]
            if piece.pose:
                index = 5 * POSES.index(piece.pose) + EXPRESSIONS.index(piece.expression)
            layouts.append("\t".join(map(str, ("a.png", kind, index, piece.x, piece.y, piece.z, piece.flip))))
        for lines, text in zip(sets, story.descriptions, strict=True):
            lines += [*(f"{number}\t{at}\t{line}" for at, line in enumerate(text.splitlines())), ""]
    names = ["Scenes_10020.txt", *(f"SimpleSentences/SimpleSentences{n}_10020.txt" for n in (1, 2))]
    return {name: "\r\n".join(lines).encode() for name, lines in zip(names, (layouts, *sets), strict=True)}


def write_official(folder, stories):
    for name, data in official_files(stories).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return folder
