"""Mike and Jenny, dressed on a pose's skeleton."""

import math

from scenes.clipart.catalogue import JENNY, MIKE, Expression, Pose
from scenes.clipart.faces import SKIN, head
from scenes.clipart.shapes import INK, WHITE, line, moved, outlined, oval, shape, through, tube
from scenes.clipart.skeletons import HAND_RADIUS, SKELETONS, Arm, Leg, Point, Skeleton, turned

_TOPS = {MIKE: "#4a97e0", JENNY: "#f877a8"}
_SHOES = {MIKE: "#ea4b47", JENNY: "#6b4aa5"}
_SHORTS, _STRIPE, _BUTTON = "#2f5c94", "#d4efff", "#ffd447"
_ARM_WIDTH, _LEG_WIDTH = 8, 10
_SEATED_SKIRTS: dict[Pose, str] = {
    "sit": "M-15 28H15Q30 34 41 45Q36 58 20 59Q0 64-20 59Q-36 58-41 45Q-30 34-15 28Z",
    "relax": "M-31 32L-2 25Q14 26 28 25Q35 46 18 68Q-6 68-24 62Q-38 54-31 32Z",
}


def _bearing(start: Point, end: Point) -> float:
    """Degrees clockwise from pointing right."""
    return math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))


def _lean(skeleton: Skeleton) -> float:
    return _bearing(skeleton.neck, skeleton.hips) - 90


def _sleeve(start: Point, end: Point, length: float, radius: float, colour: str, seam: bool) -> str:
    """A sleeve or a trouser leg, cut straight at the hem. Without a seam it blends into the body."""
    cut = f"M0 {-radius}H{length:.1f}V{radius}H0"
    whole = cut + f"A{radius} {radius} 0 0 1 0 {-radius}"
    edge = whole if seam else f"M4 {-radius}H{length:.1f}V{radius}H4"
    return moved(start, _bearing(start, end), shape(whole, colour, 0), line(edge))


def _bare_arm(child: int, shoulder: Point, arm: Arm, fist: bool) -> str:
    thumb_side = -1 if arm.hand[0] > shoulder[0] else 1
    bearing = _bearing(arm.elbow, arm.hand)
    digits = (95,) if fist else (88, 30, -6, -42)
    reach = HAND_RADIUS - (4 if fist else 3.5)
    tips = [turned((reach, 0), bearing + thumb_side * angle, arm.hand) for angle in digits]
    strokes = (
        (through(shoulder, arm.elbow, arm.hand), _ARM_WIDTH),
        (through(arm.hand, arm.hand), 12 if fist else 11),
        ("".join(through(arm.hand, tip) for tip in tips), 3.4),
    )
    # All outlines go under all fills, so that arm, palm and fingers merge into one shape.
    outlines = "".join(line(path, INK, width + 3.6) for path, width in strokes)
    return outlines + "".join(line(path, SKIN[child], width) for path, width in strokes)


def _arm(child: int, shoulder: Point, arm: Arm, pose: Pose) -> str:
    length = 14 if child == MIKE else 10
    sleeve = _sleeve(shoulder, arm.elbow, length, 7.5, _TOPS[child], seam=pose == "hold")
    return _bare_arm(child, shoulder, arm, fist=pose == "run") + sleeve


def _leg(child: int, hip: Point, leg: Leg) -> str:
    shoe = shape("M-7-1Q0 2 6-1Q18 1 18 8V10H-7Z", _SHOES[child]) + shape("M-7 7H18V10.5H-7Z", WHITE, 1.4)
    # A shoe turned past the vertical is mirrored, so that its sole stays underneath.
    if abs(leg.shoe_angle) > 135:
        shoe = f'<g transform="scale(1 -1)">{shoe}</g>'
    sock = moved(leg.ankle, _bearing(leg.ankle, leg.knee), shape("M-2-6H7V6H-2Z", WHITE, 1.6))
    drawn = tube(through(hip, leg.knee, leg.ankle), SKIN[child], _LEG_WIDTH)
    if child == MIKE:
        drawn += _sleeve(hip, leg.knee, 0.68 * math.dist(hip, leg.knee), 9.5, _SHORTS, seam=True)
    return drawn + sock + moved(leg.ankle, leg.shoe_angle, shoe)


def _shirt(skeleton: Skeleton) -> str:
    length = round(math.dist(skeleton.neck, skeleton.hips))
    return moved(
        skeleton.neck,
        _lean(skeleton),
        oval((0, length + 1), 12, 9, _SHORTS),
        shape(
            f"M-8 1Q-18 2-18 14L-20 {length - 3}Q0 {length + 3} 20 {length - 3}L18 14Q18 2 8 1Z", _TOPS[MIKE]
        ),
        shape("M-17.4 24Q0 28 17.4 24L17.8 31Q0 35-17.8 31Z", _STRIPE, 0),
        shape("M-7-1V1C-6 11 7 11 7 1V-1", SKIN[MIKE], 1.6),
    )


def _skirt(skeleton: Skeleton) -> str:
    """Path data for a standing child's skirt, whose hem follows the thighs."""
    hip_x, hip_y = skeleton.hips
    front, back = (((hip_x + leg.knee[0]) / 2, (hip_y + leg.knee[1]) / 2) for leg in skeleton.legs)
    right = turned((8, -19), _bearing(skeleton.hips, front), front)
    left = (min(back[0] - 16, hip_x - 29), back[1] + 3)
    sag = ((left[0] + right[0]) / 2 + (right[0] - hip_x) / 4, max(front[1], back[1]) + 20)
    waist = (turned((side, 33), _lean(skeleton), skeleton.neck) for side in (-15, 15))
    return through(*waist, right) + f"Q{sag[0]:.1f} {sag[1]:.1f} {left[0]:.1f} {left[1]:.1f}Z"


def _dress(skeleton: Skeleton, pose: Pose) -> str:
    return shape(_SEATED_SKIRTS.get(pose) or _skirt(skeleton), _TOPS[JENNY]) + moved(
        skeleton.neck,
        _lean(skeleton),
        shape("M-8 1Q-17 2-17 13L-15 34H15L17 13Q17 2 8 1Z", _TOPS[JENNY]),
        shape("M-15.5 30H15.5V36H-15.5Z", WHITE, 1.5),
        shape("M-11 2C-13 14 0 14 1 5C2 14 14 14 12 2Z", WHITE, 1.5),
        oval((1, 17), 1.8, 1.8, _BUTTON) + oval((1, 24), 1.8, 1.8, _BUTTON),
    )


def figure(child: int, pose: Pose, expression: Expression) -> str:
    """A child facing right, around the piece's centre."""
    skeleton = SKELETONS[child][pose]
    lean = _lean(skeleton)
    far_shoulder, near_shoulder = (turned((side, 11), lean, skeleton.neck) for side in (12, -12))
    far_hip, near_hip = (turned((side, 0), lean, skeleton.hips) for side in (9, -9))
    near_arm, far_arm = sorted(skeleton.arms, key=lambda arm: arm.elbow[0])
    return outlined(
        _arm(child, far_shoulder, far_arm, pose),
        _leg(child, far_hip, skeleton.legs[0]),
        _leg(child, near_hip, skeleton.legs[1]),
        tube(through(skeleton.head, skeleton.neck), SKIN[child], 11),
        _shirt(skeleton) if child == MIKE else _dress(skeleton, pose),
        _arm(child, near_shoulder, near_arm, pose),
        moved(skeleton.head, skeleton.tilt, head(child, expression)),
    )
