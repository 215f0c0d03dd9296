"""FACTUAL's notation: `( man , ride , horse ) , ( horse , is , brown )`."""

import re
from collections import Counter

from scenegraph.errors import InputError
from scenegraph.graph import Relation, SceneGraph, SceneObject
from scenegraph.plurals import is_plural

# (object), (object, "is", attribute or count) or (subject, predicate, object).
Fact = tuple[str, ...]

_GROUP = re.compile(r"\(([^()]*)\)")
_SEPARATORS = str.maketrans("(),", "   ")
_INSTANCE_MARK = re.compile(r"(?<=\D):\d+$")
_VERB_MARK = re.compile(r"^p?v:")
_COUNT = re.compile(r"[2-9]|[1-9][0-9]{1,5}")


def facts(graph: SceneGraph, *, ids: bool = False) -> list[Fact]:
    """What a graph says, once each. With `ids`, a second bus is `bus:1`; without, both are `bus`."""
    names = []
    seen: Counter[str] = Counter()
    for thing in graph.objects:
        name = _writable(thing.name)
        names.append(f"{name}:{seen[name]}" if ids and seen[name] else name)
        seen[name] += 1
    found: list[Fact] = [(names[r.subject], _writable(r.predicate), names[r.object]) for r in graph.relations]
    mentioned = {name for fact in found for name in fact[::2]}
    for name, thing in zip(names, graph.objects, strict=True):
        values = [_writable(attribute) for attribute in thing.attributes]
        if thing.count and thing.count > 1:
            values.append(str(thing.count))
        if values:
            found += [(name, "is", value) for value in values]
            mentioned.add(name)
    found += [(name,) for name in names if name not in mentioned]
    return list(dict.fromkeys(found))


def _writable(label: str) -> str:
    return " ".join(label.translate(_SEPARATORS).split())


def to_triples(graph: SceneGraph, *, ids: bool = False) -> str:
    return " , ".join(f"( {' , '.join(fact)} )" for fact in facts(graph, ids=ids))


def read_facts(text: str) -> list[Fact]:
    """The facts as they are written, with any `v:`, `pv:` and `:1` marks."""
    if stray := _GROUP.sub("", text).replace(",", " ").strip():
        raise InputError(f"“{stray[:40]}” is not inside a pair of brackets, as in ( man , ride , horse )")
    found = []
    for group in _GROUP.findall(text):
        fact = tuple(" ".join(part.split()) for part in group.split(","))
        if not all(fact) or len(fact) > 3:
            raise InputError(f"“({group[:80]})” should be ( object ) or ( subject , predicate , object )")
        found.append((fact[0], "is", fact[1]) if len(fact) == 2 else fact)
    return found


def from_triples(text: str) -> SceneGraph:
    """Read either of FACTUAL's forms. Labels keep their words and lose their marks."""
    written = read_facts(text)
    values: dict[str, list[str]] = {}
    links: list[Fact] = []
    for subject, *rest in written:
        values.setdefault(subject, [])
        if not rest:
            continue
        predicate, target = rest
        if predicate == "is":
            values[subject].append(target)
            continue
        if target == subject:  # In ( cow , follow , cow ) there are two cows.
            name = _INSTANCE_MARK.sub("", subject)
            target = f"{name}:1" if subject == name else name
        values.setdefault(target, [])
        links.append((subject, _VERB_MARK.sub("", predicate), target))
    index = {label: position for position, label in enumerate(values)}
    return SceneGraph(
        tuple(_object(label, found) for label, found in values.items()),
        tuple(Relation(index[s], predicate, index[o]) for s, predicate, o in dict.fromkeys(links)),
    )


def _object(label: str, values: list[str]) -> SceneObject:
    name = _INSTANCE_MARK.sub("", label)
    number = next((value for value in values if _COUNT.fullmatch(value)), None)
    attributes = tuple(value for value in dict.fromkeys(values) if value != number)
    return SceneObject(name, attributes, int(number) if number else None if is_plural(name) else 1)
