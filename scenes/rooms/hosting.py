"""How a host and its guests suit each other: the shapes they take, and where on it each would like to be."""

import math

from scenes.rooms.catalogue import FILLED, ON_BED, PILLOWED, STANDING, UPRIGHT
from scenes.rooms.constraints import ring
from scenes.rooms.kind import WALL
from scenes.rooms.plan import Thing

BOOKS_IN_A_ROW = 7
CROWD = 12  # More guests than this stand in a grid.


def choose_forms(host: Thing, guests: list[Thing]) -> None:
    for guest in guests:
        if guest.place == "on" and host.kind.name == "bookcase" and host.mount != WALL:
            is_shelved = guest.kind.name == "book" or sum(g.kind.name != "book" for g in guests) > 3
            guest.place = "inside" if is_shelved and guest.size[1] < 0.4 else "top"
        if guest.place == "inside":
            host.cues.add(FILLED)
        is_narrow = host.kind.role == "shelf" or host.kind.name in ("cup", "glass", "vase", "bin")
        if is_narrow and not guest.is_stacked and guest.place != "under":
            guest.cues.add(UPRIGHT)
        if host.kind.role == "bed" and guest.kind.name == "pillow":
            host.cues.add(PILLOWED)
            guest.cues.add(ON_BED)
        if guest.place == "under" or guest.kind.name == host.kind.name == "pillow":
            guest.cues = (guest.cues - {STANDING}) | {ON_BED}


def choose_spots(host: Thing, guests: list[Thing]) -> None:
    for guest in guests:
        copies = [other for other in guests if other.kind is guest.kind and other.place == guest.place]
        if UPRIGHT in guest.cues and guest.kind.name == "book":
            guest.tier = copies.index(guest) // BOOKS_IN_A_ROW
            guest.spot = (1 if guest.tier % 2 else -1, 0.5)
        elif host.kind.role == "container":
            guest.spot = _in_grid(guests.index(guest), len(guests), aspect=1)
        elif len(guests) > CROWD:
            guest.spot = _in_grid(guests.index(guest), len(guests), aspect=1.7)
        elif len(copies) > 1:
            guest.spot = _among_copies(host, guest, copies.index(guest), len(copies))
        else:
            guest.spot = guest.spot or _usual_spot(host, guest, guests)


def _usual_spot(host: Thing, guest: Thing, guests: list[Thing]) -> tuple[float, float]:
    across, along = guest.kind.spot or (0, 0)
    if guest.place == "under":
        return 0, 0.9
    if guest.kind.name == "laptop" and any(other.kind.name in ("monitor", "keyboard") for other in guests):
        return -0.85, 0.7
    if host.kind.role == "bed":
        return 0, along
    is_centrepiece = len(guests) == 1 or (host.kind.central and len(guests) < 5 and guest.kind.name != "cup")
    if is_centrepiece and host.kind.name != "desk" and host.kind.role != "seat":
        return 0, 0
    return across, along


def _among_copies(host: Thing, guest: Thing, rank: int, count: int) -> tuple[float, float]:
    across, along = guest.kind.spot or (0, 0)
    if host.kind.name == "table" and guest.place != "under":  # One for each chair.
        across, along = ring(rank, count)
        return across * 0.9, along * 0.9
    return _evenly(rank, count) * (abs(across) or 0.55), along


def _in_grid(rank: int, count: int, aspect: float) -> tuple[float, float]:
    columns = math.ceil(math.sqrt(count * aspect))
    return _evenly(rank % columns, columns), _evenly(rank // columns, math.ceil(count / columns))


def _evenly(rank: int, count: int) -> float:
    return 2 * rank / (count - 1) - 1 if count > 1 else 0
