"""Which canonical labels can stand in for which, and how well (1 is the same label, 0 is not at all)."""

from collections import defaultdict
from functools import cache, lru_cache
from typing import NamedTuple

from scenegraph.labels import canonical_name

SYNONYM = 0.9
NARROWER = 0.85  # "Person" was asked for, and "man" is there.
BROADER = 0.65  # "Man" was asked for, and "person" is there.
RELATED = 0.6

# A line gives a kind and its sub-kinds. Words joined by "=" are synonyms.
_NOUNS = """
person=human=someone=somebody=figure: adult, child=kid=youngster, player=athlete, rider, worker, spectator=fan
person: pedestrian, passenger, tourist, driver, cook=chef, officer=policeman=cop, soldier, umpire=referee
adult: man=guy=gentleman, woman=lady
child: boy=lad, girl, baby=infant, toddler, teenager=teen
player: batter=hitter, catcher, pitcher, skier, snowboarder, surfer, skateboarder=skater, goalkeeper=goalie
rider: cyclist=bicyclist, biker=motorcyclist, jockey
animal=creature: pet, livestock, bird, bear, elephant, giraffe, zebra, deer, monkey, lion, tiger, fish, insect=bug
pet: dog, cat, rabbit=bunny
dog: puppy=pup, poodle, terrier, retriever, bulldog
cat: kitten=kitty
livestock: cow=cattle, horse, sheep, goat, pig, donkey
cow: bull, calf, ox
horse: pony, foal
sheep: lamb, ram
bird: duck, goose, swan, pigeon, seagull=gull, parrot, owl, eagle, chicken=hen
vehicle: car=automobile, truck=lorry, bus, van=minivan, train, bicycle=bike, motorcycle=motorbike, tractor
vehicle: boat=vessel, airplane=plane=aeroplane=aircraft, helicopter, cart=wagon, trailer
car: taxi=cab, sedan, suv, jeep
truck: pickup, fire engine=firetruck
train: locomotive, tram=trolley=streetcar
motorcycle: scooter=moped
boat: ship, sailboat, yacht, canoe, kayak, ferry
airplane: jet, airliner=jetliner
clothing=clothes=garment=outfit: shirt, jacket=coat, pants=trousers=pant=slacks, shorts=short, dress=gown, skirt
clothing: sweater=jumper=pullover, suit, uniform, vest, scarf, tie=necktie, glove=mitten, sock, hat, shoe=footwear
clothing: wetsuit=wet suit, swimsuit=bathing suit, apron
shirt: t-shirt=tshirt=t shirt=tee shirt=tee, blouse, jersey, tank top, polo
sweater: sweatshirt, hoodie, cardigan
jacket: blazer, raincoat, parka
pants: jeans=jean, leggings, khakis
hat: cap, beanie, helmet, visor
shoe: boot, sneaker=trainer, sandal, cleat, slipper
glasses=eyeglasses=spectacles: sunglasses, goggles
bag: backpack=rucksack, handbag=purse, luggage=baggage
luggage: suitcase, briefcase
furniture: seat, table, bed, shelf, cabinet=cupboard, dresser, wardrobe
seat: chair, sofa=couch, bench, stool
chair: armchair, recliner
table: desk, nightstand, counter=countertop=worktop
shelf: bookshelf=bookcase
appliance: refrigerator=fridge, stove=cooker, oven, microwave, toaster, dishwasher, blender
device=gadget: computer=pc, phone=telephone, camera, screen=display, keyboard, remote=remote control=controller
computer: laptop, tablet
phone: cellphone=cell phone=mobile phone=smartphone
screen: monitor, television=tv
container: box=carton, bottle, jar, can=tin, basket, bucket=pail, vase, pot, cup, bowl, bin
cup: mug, teacup
bin: trash can=garbage can=trashcan=trash bin=wastebasket=dustbin, dumpster
dish: plate=platter, bowl, saucer, tray
utensil=cutlery=silverware: fork, knife, spoon, spatula
food=meal: fruit, vegetable=veggie, meat, bread, dessert, pizza, sandwich, salad, soup, rice, pasta, cheese, egg
food: hot dog=hotdog, fries=french fries
fruit: apple, banana, orange, lemon, grape, strawberry, pear, pineapple
vegetable: broccoli, carrot, tomato, lettuce, onion, potato, pepper, cucumber
meat: beef, steak, ham, bacon, sausage
bread: bun=roll, toast, bagel
sandwich: burger=hamburger
dessert: cake, cupcake, pie, cookie, donut=doughnut, pastry, ice cream
drink=beverage: coffee, tea, juice, wine, beer, soda, milk
plant=vegetation: tree, bush=shrub, flower=blossom, grass=lawn, hedge, vine, houseplant=potted plant
tree: palm, pine, oak
flower: rose, tulip, daisy, sunflower
building: house=home, tower, church, shop=store, station, barn, shed, skyscraper, castle, restaurant, hotel
tower: lighthouse, steeple=spire
ground: road=street=roadway, sidewalk=pavement=footpath, path=trail=walkway, floor, field, dirt=soil, sand, snow
road: highway=motorway=freeway, lane, alley
field: meadow, pasture
water: ocean=sea, lake, river, pond, stream=creek, pool
shore=coast=shoreline: beach
hill=hillside=slope: mountain
barrier: fence, railing=rail, gate, wall
toy: doll, teddy bear=teddy, kite, ball, frisbee=disc
light: lamp, streetlight=street light=streetlamp=street lamp=lamppost, headlight, chandelier
signal: traffic light=stoplight=stop light=traffic signal
picture=image: photo=photograph, painting, poster, drawing
timepiece: clock, watch=wristwatch
pole=post=pillar=column: mast
wheel: tire=tyre
rock=stone: boulder, pebble
rug=carpet: mat
pillow=cushion:
curtain=drapes:
faucet=tap:
sink=basin=washbasin:
bathtub=tub=bath:
umbrella=parasol:
racket=racquet:
hydrant=fire hydrant:
stairs=staircase=stairway:
"""
# Compounds that are not a kind of their last word.
_IDIOMS = frozenset({"hot dog", "ice cream", "trash can", "fire engine", "wet suit", "tank top"})

_ATTRIBUTES = """
gray grey, big large huge, small little tiny, wood wooden, metal metallic, gold golden, blond blonde,
striped stripe stripy, spotted spotty, colorful colourful multicolored, old elderly, tall high, sit seated,
beige tan, purple violet, round circular, closed shut, parked park, cloudy overcast, wet damp, brick bricked
"""
_ATTRIBUTE_GROUP = {word: group for group in map(str.split, _ATTRIBUTES.split(",")) for word in group}

# The first predicate of a line names its family.
_PREDICATES = """
on, on top of, upon, atop, onto, on to
above, over, high than
under, below, beneath, underneath, under neath
in front of, in front, before, ahead of, front of
behind, in back of, at back of
left of, on left of, to left of, at left of, on left side of
right of, on right of, to right of, at right of, on right side of
near, next to, next, beside, by, adjacent to, close to, alongside, along, nearby, on side of, at
in, inside, inside of, within, into, in middle of
contain, fill with, full of
have, with, has
of, belong to, part of
wear, dress in, have on
hold, carry, grip, grasp, hold up, hold onto
look at, look, watch, stare at, gaze at
attach to, connect to, mount on, hang on, hang from, fix to
around, surround, wrap around
chase, pursue, run after
talk to, talk, talk with, speak to, chat with
"""
_FAMILY = {
    label: line.split(", ")[0] for line in _PREDICATES.split("\n") if line for label in line.split(", ")
}
_OPPOSITES = {"under": "above", "behind": "in front of", "right of": "left of", "of": "have", "contain": "in"}
_SYMMETRIC = frozenset({"near", "talk to", "touch", "against", "across", "across from", "and"})
# Said from the same side ("man wear hat", "man have hat"), and from the other ("hat on man").
_ALIKE = [("wear", "have"), ("wear", "in"), ("hold", "have"), ("hold", "use"), ("ride", "on"), ("on", "above"),
          ("on", "in"), ("attach to", "on"), ("cover", "above"), ("cover", "on"), ("drive", "in"),
          ("left of", "near"), ("right of", "near"), ("have", "near")]  # fmt: skip
_ALIKE_REVERSED = [("wear", "on"), ("have", "on"), ("have", "in"), ("hold", "in"), ("have", "attach to"),
                   ("left of", "near"), ("right of", "near")]  # fmt: skip
# "Stand by" is nearness, but "wear by" (worn by) is a passive.
_POSTURES = frozenset(
    "drive fly go grow lay lie move park pass rest ride run sit stand stop wait walk".split()
)


@cache
def _kinds() -> tuple[dict[str, set[str]], dict[str, set[str]], dict[str, set[str]]]:
    """Each noun's synonyms, the nouns just above it, and those just below it."""
    synonyms: dict[str, set[str]] = defaultdict(set)
    above: dict[str, set[str]] = defaultdict(set)
    below: dict[str, set[str]] = defaultdict(set)
    for line in _NOUNS.strip().split("\n"):
        groups = [group.split("=") for group in line.replace(":", ",").split(",") if group]
        kind, *members = [[canonical_name(word) for word in group] for group in groups]
        for group in (kind, *members):
            for word in group:
                synonyms[word].update(group)
        for group in members:
            above[group[0]].add(kind[0])
            below[kind[0]].add(group[0])
    return dict(synonyms), dict(above), dict(below)


def nouns() -> list[str]:
    """One word for each kind of thing that the thesaurus knows."""
    _, above, below = _kinds()
    return sorted(above.keys() | below.keys())


def _reach(name: str, links: dict[str, set[str]]) -> set[str]:
    synonyms = _kinds()[0]
    found: set[str] = set()
    for word in synonyms.get(name, ()):
        for linked in links.get(word, ()):
            found |= synonyms[linked] | _reach(linked, links)
    return found


def head_noun(name: str) -> str:
    """What a compound is a kind of: "racket" for "tennis racket"."""
    return name if name in _IDIOMS else name.partition(" of ")[0].rpartition(" ")[2]


@lru_cache(maxsize=10_000)
def stand_ins(name: str) -> dict[str, float]:
    """The nouns that answer a search for this one."""
    synonyms, above, below = _kinds()
    found = dict.fromkeys(_reach(name, above), BROADER)
    if (head := head_noun(name)) != name:
        found |= dict.fromkeys(_reach(head, above) | synonyms.get(head, {head}), BROADER)
    found |= dict.fromkeys(_reach(name, below), NARROWER)
    return found | dict.fromkeys(synonyms.get(name, ()), SYNONYM) | {name: 1.0}


def attribute_synonyms(attribute: str) -> list[str]:
    """The words that say the same, this one among them. The usual one is first."""
    return _ATTRIBUTE_GROUP.get(attribute, [attribute])


class Sense(NamedTuple):
    """ "Sit beneath" is the verb "sit" and the family "above", reversed."""

    verb: str
    family: str
    reversed: bool


@lru_cache(maxsize=100_000)
def sense(predicate: str) -> Sense:
    verb, _, rest = predicate.partition(" ")
    if predicate in _FAMILY:
        verb, family = "", _FAMILY[predicate]
    elif rest == "by" and verb not in _POSTURES:
        active = sense(verb)
        return active._replace(reversed=not active.reversed)
    elif rest in _FAMILY and verb not in _FAMILY:
        family = _FAMILY[rest]
    else:
        verb, family = "", _FAMILY.get(verb, predicate)
    return Sense(verb, _OPPOSITES.get(family, family), family in _OPPOSITES)


@lru_cache(maxsize=200_000)
def predicate_fit(wanted: str, found: str) -> tuple[float, float]:
    """How well "A found B" answers "A wanted B", and how well "B found A" does."""
    a, b = sense(wanted), sense(found)
    along = across = 0.0
    if a.family == b.family:
        along = (
            SYNONYM if a.verb == b.verb else NARROWER if not a.verb else BROADER if not b.verb else RELATED
        )
        across = along if a.family in _SYMMETRIC else 0.0
    elif (a.verb or a.family) == (b.verb or b.family):  # "Ride" and "ride on".
        return NARROWER if not (a.verb and b.verb) else RELATED, 0.0
    else:
        pairs = {(a.family, b.family), (b.family, a.family)}
        along = RELATED if pairs.intersection(_ALIKE) else 0.0
        across = RELATED if pairs.intersection(_ALIKE_REVERSED) else 0.0
    if a.reversed != b.reversed:
        along, across = across, along
    return 1.0 if wanted == found else along, across
