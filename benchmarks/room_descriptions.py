"""Seeded descriptions of rooms, each with the facts that it states. This knows nothing of the layout code."""

from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from scenegraph.graph import Relation, SceneGraph, SceneObject

TOPS = ["desk", "table", "coffee table", "nightstand", "dresser", "cabinet", "shelf", "counter"]
FURNITURE = [*TOPS, "sofa", "bed", "armchair", "bookcase", "wardrobe", "piano", "bench"]
STANDING = ["floor lamp", "plant", "stool", "guitar", "trash can", "suitcase", "ottoman"]
SMALL = "lamp laptop cup book vase bottle plate phone notepad candle keyboard monitor mug radio".split()
HUNG = ["painting", "mirror", "clock", "poster", "window"]
FILLINGS = {"bowl": "apple", "basket": "towel", "box": "ball"}
LOOKS = "red blue green white black yellow wooden metal small large".split()
NUMBERS = {2: "two", 3: "three", 4: "four", 5: "five", 6: "six"}
WORDINGS = {
    "on": ("on", "on top of"),
    "next to": ("next to", "beside", "near"),
    "left of": ("to the left of", "left of"),
    "right of": ("to the right of", "right of"),
    "under": ("under", "beneath"),
    "above": ("above", "over"),
}


class Fact(NamedTuple):
    subject: str
    relation: str
    target: str
    count: int = 1


@dataclass
class Description:
    sentences: list[str] = field(default_factory=list)
    facts: list[Fact] = field(default_factory=list)
    objects: dict[str, SceneObject] = field(default_factory=dict)

    @property
    def text(self) -> str:
        return " ".join(self.sentences)

    @property
    def graph(self) -> SceneGraph:
        """What a perfect parser would give."""
        names = list(self.objects)
        relations = (Relation(names.index(f.subject), f.relation, names.index(f.target)) for f in self.facts)
        return SceneGraph(tuple(self.objects.values()), tuple(relations))


def describe(seed: int) -> Description:
    """Three to nine relations. Each brings in a new noun, so none contradicts another outright."""
    random, story = Random(seed), Description()

    def mention(name: str, count: int = 1) -> str:
        if name in story.objects:
            return f"the {name}"
        is_place = name in ("wall", "corner")
        looks = (random.choice(LOOKS),) if random.random() < 0.4 and not is_place else ()
        story.objects[name] = SceneObject(name, looks, count)
        words = " ".join((*looks, name))
        if count > 1:
            return f"{NUMBERS[count]} {words}s"
        return f"the {words}" if is_place else f"{'an' if words[0] in 'aeiou' else 'a'} {words}"

    def state(subject: str, relation: str, target: str, count: int = 1) -> None:
        first, second = mention(subject, count), mention(target)
        words = "on" if target in ("wall", "rug") else random.choice(WORDINGS.get(relation, (relation,)))
        verb = "are" if count > 1 else "is"
        forms = [f"{first} {verb} {words} {second}.", f"there {verb} {first} {words} {second}."]
        if relation != "facing" and not first.startswith("the "):
            forms.append(f"{words} {second} {verb} {first}.")
        story.sentences.append(random.choice(forms[: 1 if first.startswith("the ") else 3]).capitalize())
        story.facts.append(Fact(subject, relation, target, count))

    def new(names: list[str]) -> str | None:
        return random.choice([name for name in names if name not in story.objects] or [None])

    def known(names: list[str]) -> str | None:
        single = [name for name in names if name in story.objects and story.objects[name].count == 1]
        return random.choice(single or [None])

    first = random.choice(TOPS)
    story.sentences.append(f"There is {mention(first)}.")
    sideways = ["next to", "left of", "right of", "in front of", "behind"]
    wanted = random.randint(3, 9)
    while len(story.facts) < wanted:
        container = known(["bowl", "basket", "box"])
        options = [
            (new(SMALL), "on", known(TOPS), random.choice((1, 1, 1, 2, 3))),
            (new([*SMALL, "bowl"]), "on", known(TOPS), 1),
            (new(FURNITURE + STANDING), random.choice(sideways), known(FURNITURE), 1),
            (new(FURNITURE + STANDING), random.choice(sideways), known(FURNITURE), 1),
            (new(SMALL), random.choice(sideways), known(SMALL), 1),
            (new(["box", "basket", "cat"]), "under", known(["desk", "table", "bench"]), 1),
            (new([FILLINGS[container]]) if container else None, "in", container, random.randint(1, 2)),
            (new(["chair"]), "around", known(["table"]), random.randint(2, 6)),
            (new(["chair", "armchair", "sofa"]), "facing", known(["desk", "piano", "coffee table"]), 1),
            (new(["pillow", "cat"]), "on", known(["bed", "sofa"]), random.randint(1, 2)),
            random.choice([(new(HUNG), "on", "wall", 1), (new(HUNG), "above", first, 1)]),
            random.choice([(new(STANDING), "in", "corner", 1), (known(FURNITURE), "on", new(["rug"]), 1)]),
        ]
        subject, relation, target, count = random.choice(options)
        is_taken = target == "corner" and target in story.objects
        if subject and target and not is_taken:
            state(subject, relation, target, count)
    return story
