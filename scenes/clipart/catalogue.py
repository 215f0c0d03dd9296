"""The 58 objects of a scene, numbered and sized as in Abstract Scenes (Zitnick and Parikh 2013)."""

from typing import Literal, get_args

from msgspec import Struct

WIDTH, HEIGHT = 500, 400
HORIZON = 191
# How much a piece shrinks at depth z = 0, 1 and 2.
DEPTH_SCALES = (1.0, 0.7, 0.49)
MIKE, JENNY = 18, 19

Category = Literal["sky", "scenery", "child", "animal", "hat", "glasses", "food", "toy"]
Pose = Literal["hold", "jump", "kick", "run", "sit", "relax", "wave"]
Expression = Literal["angry", "laugh", "smile", "sad", "surprise"]

# In the data set's order, where a child's picture is numbered 5 × pose + expression.
POSES: tuple[Pose, ...] = get_args(Pose)
EXPRESSIONS: tuple[Expression, ...] = get_args(Expression)


class Clip(Struct, frozen=True):
    """One kind of object. Size and facing are those of an unflipped piece at depth 0."""

    object: int
    name: str
    label: str
    width: int
    height: int
    facing: Literal["left", "right"] | None
    category: Category

    @property
    def is_sky(self) -> bool:
        return self.category == "sky"

    @property
    def is_child(self) -> bool:
        return self.category == "child"

    @property
    def is_worn(self) -> bool:
        return self.category in ("hat", "glasses")


CATALOGUE = (
    Clip(0, "helicopter", "helicopter", 193, 106, "right", "sky"),
    Clip(1, "hot-air balloon", "hot-air balloon", 132, 182, None, "sky"),
    Clip(2, "cloud", "cloud", 167, 98, None, "sky"),
    Clip(3, "sun", "sun", 147, 146, None, "sky"),
    Clip(4, "lightning cloud", "lightning", 155, 184, None, "sky"),
    Clip(5, "rain cloud", "rain", 174, 205, None, "sky"),
    Clip(6, "rocket", "rocket", 115, 104, "left", "sky"),
    Clip(7, "airplane", "airplane", 227, 118, "right", "sky"),
    Clip(8, "bee spring rider", "bee ride", 94, 105, "right", "scenery"),
    Clip(9, "slide", "slide", 244, 258, "right", "scenery"),
    Clip(10, "sandbox", "sandbox", 376, 115, None, "scenery"),
    Clip(11, "grill", "grill", 68, 88, None, "scenery"),
    Clip(12, "swing set", "swing set", 356, 300, None, "scenery"),
    Clip(13, "tent", "tent", 421, 197, "right", "scenery"),
    Clip(14, "picnic table", "picnic table", 266, 111, None, "scenery"),
    Clip(15, "pine tree", "pine tree", 361, 759, None, "scenery"),
    Clip(16, "oak (leafy) tree", "oak tree", 283, 501, None, "scenery"),
    Clip(17, "apple tree", "apple tree", 369, 422, None, "scenery"),
    Clip(18, "boy (Mike)", "boy", 108, 200, "right", "child"),
    Clip(19, "girl (Jenny)", "girl", 119, 194, "right", "child"),
    Clip(20, "bear, standing, arms up", "bear", 174, 254, "right", "animal"),
    Clip(21, "cat", "cat", 59, 78, "left", "animal"),
    Clip(22, "dog", "dog", 139, 103, "right", "animal"),
    Clip(23, "duck", "duck", 73, 69, "right", "animal"),
    Clip(24, "owl", "owl", 43, 63, "right", "animal"),
    Clip(25, "snake", "snake", 101, 68, "right", "animal"),
    Clip(26, "blue cap with star", "baseball cap", 75, 44, "right", "hat"),
    Clip(27, "crown", "crown", 67, 48, None, "hat"),
    Clip(28, "chef hat", "chef hat", 86, 72, None, "hat"),
    Clip(29, "pirate hat", "pirate hat", 86, 39, None, "hat"),
    Clip(30, "winter hat, red and grey", "winter hat", 67, 46, None, "hat"),
    Clip(31, "rainbow propeller beanie", "beanie", 62, 37, None, "hat"),
    Clip(32, "witch hat", "witch hat", 87, 72, "right", "hat"),
    Clip(33, "viking helmet", "viking helmet", 72, 48, None, "hat"),
    Clip(34, "purple round glasses", "glasses", 59, 19, "left", "glasses"),
    Clip(35, "black sunglasses", "sunglasses", 59, 13, "left", "glasses"),
    Clip(36, "pie", "pie", 58, 28, None, "food"),
    Clip(37, "pizza (whole)", "pizza", 84, 21, None, "food"),
    Clip(38, "hot dog", "hot dog", 50, 27, None, "food"),
    Clip(39, "ketchup", "ketchup", 13, 37, None, "food"),
    Clip(40, "mustard", "mustard", 13, 37, None, "food"),
    Clip(41, "hamburger", "hamburger", 34, 24, None, "food"),
    Clip(42, "drink with straw", "drink", 23, 31, None, "food"),
    Clip(43, "baseball", "baseball", 20, 20, None, "toy"),
    Clip(44, "pail", "pail", 42, 69, None, "toy"),
    Clip(45, "beach ball", "beach ball", 74, 74, None, "toy"),
    Clip(46, "basketball", "basketball", 56, 56, None, "toy"),
    Clip(47, "soccer ball", "soccer ball", 51, 51, None, "toy"),
    Clip(48, "tennis ball", "tennis ball", 17, 17, None, "toy"),
    Clip(49, "football", "football", 56, 39, None, "toy"),
    Clip(50, "frisbee", "frisbee", 60, 27, None, "toy"),
    Clip(51, "baseball bat", "baseball bat", 46, 119, "right", "toy"),
    Clip(52, "bunch of balloons", "balloons", 104, 228, None, "toy"),
    Clip(53, "baseball glove", "baseball glove", 51, 47, None, "toy"),
    Clip(54, "toy shovel", "shovel", 30, 57, "right", "toy"),
    Clip(55, "tennis racket", "tennis racket", 55, 88, "right", "toy"),
    Clip(56, "kite", "kite", 307, 260, "left", "toy"),
    Clip(57, "campfire", "campfire", 85, 115, None, "toy"),
)
BY_LABEL = {clip.label: clip for clip in CATALOGUE}
