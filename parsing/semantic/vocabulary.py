"""Open-class words that the semantic graph needs to know more about than spaCy tells it."""

from parsing.lexicon import ANIMALS, FEMALE, MALE, PERSONS


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


SHADES = _words("bright dark deep light neon pale")
# Nouns that describe the noun after them, where others name its kind: "brick wall", but "stop sign".
DESCRIBING = _words(
    """adult aluminum asphalt baby bamboo brass brick cardboard cement ceramic chocolate chrome cloth
    concrete copper cotton denim dirt female giant glass granite gravel iron leather male marble metal oval
    paper plaid plastic porcelain rock round rubber square steel stone straw toy wicker wire wood wool"""
)
CLOTHES = _words(
    """apron backpack bikini blouse boot cap clothes clothing coat costume dress gear glasses glove goggles
    hat helmet hoodie jacket jeans jersey outfit pants scarf shirt shoe shorts skirt sneaker sock suit
    sunglasses sweater sweatshirt swimsuit t-shirt tie top uniform vest wetsuit"""
)
# After a noun, these are its verb far more often than the end of a compound.
ACTIONS = _words(
    """approach carry catch chase climb contain cross drive eat fly graze grow hang hit hold jump kick lay
    lean lie look overlook play pose prepare pull reach read rest ride run serve shine sit sleep smile stand
    stare surround swim take talk throw touch wait walk wear"""
)
# spaCy takes these for verbs, but in a description they nearly always name things.
THINGS = _words(
    """awning bear bed bedding block board bowl box branch building ceiling clothing cloud crust drawing
    dress duck fence fencing flag frosting handle head icing leaf leaves lettering light mark mirror opening
    outlet paint painting pants plant pole post print railing seat shade shorts siding sign sink ski spot
    step stick stripe tie tile topping toppings track train trim wave wheel writing"""
)
# An "-ing" word that starts a compound: "parking lot", "cutting board".
PURPOSES = _words("baking cutting dining frying living parking serving shopping sliding steering")
PARTICLES = _words("away down off out over up")
# "Covered in snow" means that snow covers it.
COVERING = _words("cover line surround")
# In "parked by the kerb", the kerb did not do the parking.
PASSIVE_PLACES = _words("dock gather line locate moor park place position seat set situate stop")

CONTAINERS = _words("bag basket bottle bowl box bucket can container cup glass jar mug pot vase")
SURFACES = _words("plate platter rack shelf tray")
DEPICTIONS = _words("drawing image painting photo photograph picture portrait poster statue view")
BODY_PARTS = _words(
    "arm beak ear eye face foot hair hand head hoof horn leg mane mouth neck nose paw tail trunk"
)
SIDES = _words("back front hind left rear right")

MEN = MALE | _words("ben bob david george jack james jim joe john michael mike paul peter tom")
WOMEN = FEMALE | _words("alice ann anna emily emma jane jenny kate lisa lucy maria mary sarah susan")
PEOPLE = PERSONS | MEN | WOMEN
ANIMATE = PEOPLE | ANIMALS
