"""Closed classes of words, which every parser shares."""


def _phrases(text: str) -> frozenset[str]:
    return frozenset(" ".join(phrase.split()) for phrase in text.split(","))


NUMBERS = {
    word: number
    for number, word in enumerate(
        """one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
        sixteen seventeen eighteen nineteen twenty""".split(),
        start=1,
    )
} | {"thirty": 30, "forty": 40, "fifty": 50, "hundred": 100, "dozen": 12, "both": 2, "trio": 3}

NEGATIONS = frozenset("no not n't never without neither nor none".split())

# "A lot of sheep" is about sheep (section 3.1.1).
LIGHT_NOUNS = frozenset(
    """all amount array assortment both bunch bunches cluster clusters collection couple crowd dozen dozens
    each few flock flocks group groups handful herd herds hundreds kind kinds lot lots many most much none
    number pair pairs plenty selection series set sets several some sort sorts thousands ton tons trio type
    types variety""".split()
)
# "A slice of cake" is about cake too, and says what shape it has.
PORTIONS = frozenset(
    """bit bits chunk chunks clump clumps half part patch patches piece pieces pile piles portion row rows
    section sheet slice slices stack stacks""".split()
)
QUANTIFIERS = frozenset(
    """additional another assorted different few many more multiple numerous other own same several single
    some various""".split()
)

PREPOSITIONS = frozenset(
    """aboard about above across after against along alongside amid among amongst around at atop before behind
    below beneath beside besides between beyond by down during for from in inside into near of off on onto
    outside over past through throughout to toward towards under underneath up upon with within
    without""".split()
)
COMPOUND_PREPOSITIONS = _phrases(
    """across from, adjacent to, ahead of, along side, along side of, along with, alongside of, away from,
    close to, full of, in between, inside of, near to, next to, off of, on to, out of, outside of,
    side by side with, up against"""
)
# "On the side of" and "in front of" are prepositions, and these nouns in them are not objects.
REGIONS = frozenset("back bottom center centre edge end front left middle rear right side sides top".split())

COLOURS = frozenset(
    """beige black blond blonde blue bronze brown burgundy gold golden gray green grey khaki maroon navy
    orange pink purple red silver tan teal turquoise violet white yellow""".split()
)

MALE = frozenset(
    """boy brother businessman cowboy dad dude father fisherman gentleman grandfather groom guy husband king
    male man policeman son""".split()
)
FEMALE = frozenset("bride daughter female girl grandmother lady mom mother queen sister wife woman".split())
PERSONS = (
    MALE
    | FEMALE
    | frozenset(
        """adult athlete baby batter biker boarder catcher chef child cook couple customer cyclist driver
        friend goalie jockey kid officer passenger pedestrian person photographer pitcher player referee
        rider skateboarder skater skier snowboarder soldier someone spectator student surfer teen teenager
        toddler tourist umpire vendor worker""".split()
    )
)
ANIMALS = frozenset(
    """animal bear bird bull calf cat cow cub deer dog duck elephant giraffe goat horse kitten lamb lion
    monkey owl pig pony puppy ram sheep snake zebra""".split()
)
# The same word for one and for several.
INVARIANT_PLURALS = frozenset("cattle deer fish sheep".split())

# Each pronoun's subject form.
PRONOUNS = {
    form: forms[0]
    for forms in (
        ("he", "him", "his", "himself"),
        ("she", "her", "hers", "herself"),
        ("it", "its", "itself"),
        ("they", "them", "their", "themselves"),
    )
    for form in forms
}
# What a pronoun names when nothing before it does.
UNNAMED = {"he": "man", "she": "woman", "they": "people"}
