"""Common given names, which tell "he" from "she". Names that are also things (Rose, Bill) are left out."""

MALE_NAMES = frozenset(
    """aaron adam ahmed alan albert andrew andy anthony arthur ben benjamin billy bob bobby brandon brian bruce
    carl carlos charles charlie chris dan daniel danny dave david dennis ed edward eric ethan fred gary george
    greg harry henry ian ivan jack jacob jake james jason jeff jeremy jim jimmy joe john johnny jose joseph
    josh juan justin keith ken kevin kyle larry leo liam louis lucas luke martin matt matthew max michael mike
    mohammed nathan nick noah oliver omar oscar patrick paul pedro peter phil ralph richard rick robert roger
    ron ryan sam scott sean simon steve steven ted thomas tim timmy tom tommy tony victor walter
    william""".split()
)
FEMALE_NAMES = frozenset(
    """abby aisha alice amanda amelia amy ana angela ann anna anne ashley ava barbara beth betty carla carol
    caroline charlotte chloe claire clara debbie diana donna elena elizabeth ella ellen emily emma eva fatima
    hannah helen isabella jane janet jennifer jenny jessica jill joan judy julia julie karen kate katie kelly
    kim laura lauren linda lisa lucy maggie margaret maria mary maya megan melissa mia michelle molly nancy
    natalie nicole nina olivia patricia priya rachel rebecca ruth sally samantha sara sarah sharon sofia sophia
    sophie sue susan tina victoria wendy zoe""".split()
)
NAMES = MALE_NAMES | FEMALE_NAMES
