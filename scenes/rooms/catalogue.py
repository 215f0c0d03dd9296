"""Every kind of object that a room can hold, and the words that find it."""

from functools import partial

from scenegraph.graph import SceneObject
from scenegraph.labels import canonical_name
from scenes.rooms.kind import CEILING, FLOOR, WALL, Kind
from scenes.rooms.shapes import appliances, belongings, gadgets, hangings, seats, storage, tables, tableware
from scenes.rooms.shapes.storage import BINDINGS, chest, cupboard, shelving

# Cues, beside the mounts and the text's own attributes ("round", "empty", "open").
STANDING = "standing"  # On another object.
UPRIGHT = "upright"  # Inside shelves or a container.
FILLED = "filled"  # Something is inside it.
PILLOWED = "pillowed"  # The text puts its own pillows on it.
ON_BED = "on bed"
CURTAINED = "curtained"

WOODS = "oak wood walnut"
FABRICS = "#5f7f9b #6f8f7a #b9714f #8a8f99 #3f6570"
BRIGHTS = "#d9a53c #c9583f #3f7f8c #5876a8 #7a9b62"

_floor = partial(Kind, home=FLOOR)
_table = partial(_floor, colours=WOODS, role="table")
_cabinet = partial(_floor, colours=WOODS, role="cabinet")
_seat = partial(_floor, role="seat")
_fixture = partial(_floor, role="fixture")
_wall = partial(Kind, home=WALL)
_container = partial(Kind, role="container")
_kitchen = partial(Kind, home="counter", spot=(0.8, -0.6))
_office = partial(Kind, home="desk")
_lamp = partial(Kind, colours="#f6e7c4", framed=True, spot=(-0.92, -0.7))
_plant = partial(Kind, colours="leaf", trim="terracotta", framed=True, spot=(0.92, -0.7))

# fmt: off
CATALOGUE = (
    _table("desk, workstation, workbench, writing table, computer table, study table", tables.desk),
    _table("table, dining table, kitchen table, dinner table, dining room table", tables.table, central=True,
           forms={"round": tables.round_table}),
    _table("coffee table, cocktail table, tea table", partial(tables.table, 1.1, 0.42, 0.6), central=True,
           forms={"round": partial(tables.round_table, 0.42, 0.42)}),
    _table("side table, end table, stand, pedestal, plant stand", partial(tables.table, 0.52, 0.56, 0.48),
           forms={"round": partial(tables.round_table, 0.3, 0.56)}),
    _table("console table, console, dressing table, vanity", partial(tables.table, 1.15, 0.78, 0.42)),
    _table("nightstand, night stand, bedside table, night table, bedside cabinet, bedside",
           partial(chest, 0.5, 0.54, 0.42, 2), forms={FILLED: partial(shelving, 0.5, 0.54, 0.42, 1)}),
    _table("counter, countertop, worktop, kitchen counter, island, kitchen island, bar", storage.counter,
           colours="#7d9a94 #e8e4da #55708a"),
    _cabinet("dresser, chest of drawers, chest, drawer, bureau, commode", partial(chest, 1.15, 0.85, 0.48, 3, 2),
             forms={FILLED: partial(shelving, 1.15, 0.85, 0.48, 2)}),
    _cabinet("cabinet, cupboard, sideboard, credenza, buffet", partial(cupboard, 0.95, 0.9, 0.44),
             forms={FILLED: partial(shelving, 0.95, 0.9, 0.44, 2), WALL: partial(shelving, 0.9, 0.65, 0.32, 2)}),
    _cabinet("tv stand, television stand, tv cabinet, tv table, tv unit, media console, entertainment center",
             partial(chest, 1.4, 0.48, 0.42, 1, 3), forms={FILLED: partial(shelving, 1.4, 0.48, 0.42, 1)}),
    _cabinet("filing cabinet, file cabinet", partial(chest, 0.45, 1.05, 0.55, 3), colours="#8b959e"),
    _fixture("wardrobe, closet, armoire, locker", partial(cupboard, 1.1, 2, 0.6), WOODS,
             forms={FILLED: partial(shelving, 1.1, 2, 0.6, 4)}),
    _floor("shelf, shelving, shelving unit, rack", partial(shelving, 1, 0.88, 0.34, 2), WOODS, role="shelf",
           forms={WALL: storage.wall_shelf}),
    _floor("bookcase, bookshelf, book shelf, book case", partial(shelving, 0.9, 1.8, 0.34, 5, stocked=True), WOODS,
           role="shelf", forms={WALL: storage.wall_shelf}
           | dict.fromkeys((FILLED, "empty"), partial(shelving, 0.9, 1.8, 0.34, 5))),
    _seat("chair, seat, dining chair, kitchen chair", seats.chair, WOODS),
    _seat("office chair, desk chair, swivel chair, computer chair, gaming chair", seats.office_chair, "#46505c"),
    _seat("armchair, arm chair, recliner, easy chair, lounge chair", partial(seats.sofa, 1), BRIGHTS, "walnut",
          framed=True),
    _seat("sofa, couch, settee, futon, divan, sectional", seats.sofa, FABRICS, "walnut", framed=True),
    _seat("loveseat, love seat", partial(seats.sofa, 2), FABRICS, "walnut", framed=True),
    _seat("stool, bar stool, barstool", seats.stool, WOODS),
    _seat("bench", tables.bench, WOODS),
    _seat("ottoman, footstool, pouf, pouffe, footrest", seats.ottoman, BRIGHTS, "walnut", framed=True),
    _floor("bed, double bed, mattress", seats.bed, FABRICS, "wood", role="bed", framed=True,
           forms={PILLOWED: partial(seats.bed, pillows=False)}),
    _floor("single bed, twin bed, cot, daybed", partial(seats.bed, 0.9), FABRICS, "wood", role="bed", framed=True,
           forms={PILLOWED: partial(seats.bed, 0.9, pillows=False)}),
    _floor("rug, carpet, mat, area rug", seats.rug, "#b06a58 #6f8ca0 #7f9a84", "linen", role="rug", central=True,
           forms={"round": seats.round_rug}),
    _fixture("piano, upright piano", tables.piano, "black"),
    _fixture("fireplace, hearth, mantel, mantelpiece", appliances.fireplace, "#b0705a", "marble"),
    _fixture("radiator, heater", appliances.radiator, "white"),
    _fixture("fridge, refrigerator, freezer", appliances.fridge, "white #cfd5da",
             forms={FILLED: partial(shelving, 0.68, 1.75, 0.6, 4)}),
    _fixture("stove, oven, cooker, range, stovetop", appliances.stove, "white #cfd5da"),
    _fixture("sink, basin, washbasin, kitchen sink", appliances.sink, "#e8e4da"),
    _fixture("washing machine, washer, dryer", appliances.washing_machine, "white"),
    _fixture("toilet", appliances.toilet, "white"),
    _fixture("bathtub, bath, tub", appliances.bathtub, "white"),
    _fixture("door, doorway", hangings.door, "white oak"),
    _lamp("lamp, light", gadgets.table_lamp, trim="#3f7f8c",
          forms={FLOOR: gadgets.floor_lamp, WALL: gadgets.wall_lamp, CEILING: gadgets.pendant_lamp}),
    _lamp("table lamp, bedside lamp, night light", gadgets.table_lamp, trim="terracotta"),
    _lamp("desk lamp, reading lamp", gadgets.desk_lamp, colours=BRIGHTS, trim="ink", home="desk",
          forms={FLOOR: gadgets.floor_lamp}),
    _lamp("floor lamp, standing lamp, standard lamp", gadgets.floor_lamp, trim="brass", home=FLOOR),
    _lamp("pendant lamp, pendant, pendant light, chandelier, ceiling lamp, ceiling light", gadgets.pendant_lamp,
          colours=BRIGHTS, trim="ink", home=CEILING),
    _lamp("wall lamp, sconce", gadgets.wall_lamp, trim="brass", home=WALL),
    _office("laptop, notebook computer, laptop computer, macbook", gadgets.laptop, "#aab0b8", spot=(0, 0.3)),
    _office("monitor, computer, screen, pc, desktop, display, computer monitor", gadgets.monitor, "ink",
            role="screen", spot=(0, -0.7)),
    _office("keyboard, computer keyboard", gadgets.keyboard, "#d9dbdf", spot=(0, 0.75)),
    _office("mouse, computer mouse", gadgets.mouse, "#d9dbdf", spot=(0.48, 0.7)),
    _office("printer, scanner", gadgets.printer, "#d9dbdf", spot=(1, -0.6)),
    _office("notepad, notebook, note pad, pad, journal, diary, sketchbook", belongings.notepad, "#f5e9a8", "#8a6a45",
            spot=(0, 0.6)),
    _office("paper, document, letter, newspaper, magazine, folder, envelope", belongings.sheet, "paper"),
    _office("pen, pencil, marker, crayon", belongings.pen, "#2f56a0 #d9a53c", "ink",
            forms={UPRIGHT: partial(belongings.pen, 0)}, spot=(0.3, 0.65)),
    _office("globe", belongings.globe, "#5b9bd0", "#86b267", spot=(0.9, -0.7)),
    Kind("television, tv, tv set, television set, telly, flat screen", gadgets.television, "ink", role="screen",
         home="tv stand", forms={WALL: gadgets.wall_television}, spot=(0, -0.2)),
    Kind("phone, telephone, smartphone, cellphone, cell phone, mobile phone, iphone",
         partial(gadgets.handset, 0.075, 0.15), "ink"),
    Kind("tablet, ipad", partial(gadgets.handset, 0.18, 0.25), "ink"),
    Kind("remote, remote control, controller", gadgets.remote, "ink", home="coffee table"),
    Kind("speaker, loudspeaker", gadgets.speaker, "ink walnut", spot=(0.9, -0.6)),
    Kind("radio, stereo", gadgets.radio, BRIGHTS),
    Kind("fan", appliances.fan, "white", "#9db8c9"),
    _kitchen("microwave, microwave oven", appliances.microwave, "white #cfd5da"),
    _kitchen("toaster", appliances.toaster, "steel"),
    _kitchen("coffee maker, coffee machine, espresso machine", appliances.coffee_maker, "ink"),
    _container("pot, saucepan", tableware.pot, "steel", home="stove"),
    _container("pan, frying pan, skillet", tableware.pan, "ink", home="stove"),
    Kind("teapot, tea pot, kettle, coffee pot, jug, pitcher", tableware.teapot, BRIGHTS),
    _container("cup, mug, teacup, coffee cup, coffee mug, tea cup", tableware.cup, BRIGHTS, spot=(0.6, 0.3)),
    _container("glass, tumbler, water glass", tableware.tumbler, "glass"),
    Kind("wine glass, wineglass, goblet", tableware.wine_glass, "glass"),
    Kind("bottle, wine bottle, water bottle, flask", tableware.bottle, "#3c6b47", "#8f2d35"),
    Kind("jar, can, tin, canister", tableware.jar, "#c98a3d", "steel"),
    Kind("plate, dish, saucer, platter, dinner plate", tableware.plate, "white", "#dfe6ea"),
    _container("bowl, fruit bowl", tableware.bowl, "white #5876a8"),
    Kind("tray", tableware.tray, WOODS),
    Kind("fork", tableware.fork, "steel"),
    Kind("knife", tableware.knife, "steel", "ink"),
    Kind("spoon", tableware.spoon, "steel"),
    Kind("apple, fruit", tableware.apple, "#c63a32"),
    Kind("orange, tangerine", tableware.orange, "orange"),
    Kind("lemon", tableware.orange, "yellow", scale=0.8),
    Kind("banana", tableware.banana, "yellow"),
    Kind("cake, birthday cake", tableware.cake, "#7a4a30", "#f7e3e0"),
    Kind("pizza", tableware.pizza, "#f0c766"),
    Kind("bread, loaf, loaf of bread", tableware.bread, "#c98d4d"),
    Kind("book, novel, textbook, dictionary", belongings.book, " ".join(BINDINGS),
         forms={UPRIGHT: belongings.upright_book}),
    _container("vase, urn, flower vase, flower pot, flowerpot, planter", belongings.vase, "#3f7f8c #5876a8 white",
               "linen"),
    Kind("flower, rose, tulip, daisy, lily, orchid, sunflower, bouquet", belongings.flower,
         "#e0566b #f2c23e #ee8f9d", "#f0b429", home="vase",
         forms={UPRIGHT: partial(belongings.flower, 0)}),
    _plant("plant, houseplant, potted plant, house plant, pot plant, fern, succulent", belongings.plant,
           forms={FLOOR: belongings.tall_plant}),
    _plant("tree, palm, ficus", belongings.tall_plant, home=FLOOR, scale=1.3),
    _plant("cactus", belongings.cactus),
    Kind("candle, candlestick", belongings.candle, "linen", "brass", framed=True),
    Kind("pillow, cushion, throw pillow", seats.cushion, BRIGHTS, home="bed",
         forms=dict.fromkeys((ON_BED, FLOOR), seats.pillow), spot=(-1, -1)),
    Kind("blanket, quilt, duvet, throw, comforter, bedspread", partial(seats.folded_cloth, 0.9, 0.45), BRIGHTS,
         "linen", home="bed", spot=(0, 0.9)),
    Kind("towel, napkin, cloth", partial(seats.folded_cloth, 0.32, 0.22), "white #7fb2c4", "#5876a8"),
    Kind("teddy bear, teddy, bear, stuffed animal, toy, plush toy", belongings.teddy_bear, "#b07d4b", home="bed"),
    _container("box, carton, crate, package, parcel, toy box", storage.closed_box, "cardboard", home=FLOOR,
               forms=dict.fromkeys((FILLED, "open", "empty"), storage.open_box)),
    _container("basket, hamper, laundry basket", storage.basket, "wicker", home=FLOOR),
    _container("bin, trash can, garbage can, trashcan, trash bin, wastebasket, waste basket, wastepaper basket, "
               "dustbin, bucket", storage.waste_bin, "#7d8790", home=FLOOR),
    _floor("ball, football, soccer ball, basketball", belongings.play_ball, BRIGHTS, "white"),
    _floor("bag, backpack, rucksack, handbag, purse, school bag", belongings.bag, BRIGHTS),
    _floor("suitcase, luggage, briefcase, trunk", belongings.suitcase, "leather"),
    _floor("shoe, sneaker, slipper, boot", belongings.shoe, BRIGHTS, "white"),
    _floor("guitar", belongings.guitar, "#d19545", "#4a3020"),
    _floor("cat, kitten", belongings.cat, "#d98f45 #77787d", "white"),
    _floor("dog, puppy", belongings.dog, "#b98a55", "linen", scale=1.6),
    _wall("picture, painting, artwork, art, print, canvas, drawing, map", hangings.picture, BRIGHTS, "walnut",
          framed=True, forms={STANDING: hangings.standing_picture}),
    _wall("poster, portrait, calendar", partial(hangings.picture, 0.5, 0.7), BRIGHTS, "ink", framed=True,
          forms={STANDING: hangings.standing_picture}),
    _wall("photo, photograph, frame, picture frame, photo frame", partial(hangings.picture, 0.32, 0.4), BRIGHTS,
          "oak", framed=True, forms={STANDING: hangings.standing_picture}),
    _wall("mirror", hangings.mirror, "oak brass",
          forms={FLOOR: hangings.standing_mirror, "round": hangings.round_mirror}),
    _wall("clock, wall clock", hangings.wall_clock, "ink #c9583f", forms={STANDING: hangings.alarm_clock}),
    Kind("alarm clock, alarm", hangings.alarm_clock, "#c9583f", home="nightstand"),
    _wall("window", hangings.window, "white", "#c9a67a", forms={CURTAINED: hangings.curtained_window}),
    _wall("curtain, drape, drapes", hangings.curtain, FABRICS),
    _wall("whiteboard, white board, board, bulletin board, noticeboard", hangings.board, "white"),
    _wall("blackboard, chalkboard", hangings.board, "#33443c"),
)
# fmt: on

KINDS = {kind.name: kind for kind in CATALOGUE}
_BY_WORD = {word.strip(): kind for kind in CATALOGUE for word in kind.words.split(",")}


def find_kind(name: str) -> tuple[Kind | None, list[str]]:
    """The kind that a name's longest known ending names, and the words before it: "oak coffee table"."""
    words = name.replace("-", " ").split()
    for start in range(len(words)):
        ending = " ".join(words[start:])
        if kind := _BY_WORD.get(ending) or _BY_WORD.get(canonical_name(ending)):
            return kind, words[:start]
    return None, words


def identify(thing: SceneObject) -> tuple[Kind | None, list[str]]:
    """An object's kind, and its words about looks. A parser may give "floor lamp" as a lamp that is "floor"."""
    name = "glass" if thing.name == "glasses" and thing.count != 1 else thing.name
    for attribute in thing.attributes:
        if kind := _BY_WORD.get(f"{attribute} {name}"):
            return kind, [other for other in thing.attributes if other != attribute]
    kind, modifiers = find_kind(name)
    return kind, [*thing.attributes, *modifiers]
