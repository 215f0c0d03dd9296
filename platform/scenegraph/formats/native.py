"""The `sceneloom` format: `images.jsonl`, a line for each image."""

from collections.abc import Iterator

import msgspec
from msgspec import Struct

from scenegraph.boxes import Box
from scenegraph.formats.draft import Draft, GraphDraft
from scenegraph.formats.reading import Bundle, is_json_array, json_entries, naming_faults, numbered_lines
from scenegraph.formats.report import ImportReport
from scenegraph.graph import Relation, SceneObject
from scenegraph.sources import Source, safe_name


class LooseGraph(Struct, gc=False):
    """A graph that has not been checked yet."""

    objects: list[SceneObject] | None = None
    relations: list[Relation] | None = None
    models: tuple[str, ...] = ()


class LooseSentence(Struct, gc=False):
    text: str
    graph: LooseGraph | None = None
    region: Box | None = None
    author: str | None = None


class Line(Struct, gc=False):
    image: str
    width: float | None = None
    height: float | None = None
    split: str | None = None
    objects: list[SceneObject] | None = None
    relations: list[Relation] | None = None
    sentences: list[LooseSentence | str] | None = None
    file: str | None = None
    size_assumed: bool = False


def read(bundle: Bundle) -> Iterator[tuple[Source, Draft]]:
    decoder = msgspec.json.Decoder(Line, strict=False)
    for source in bundle.files:
        with naming_faults(source.name):
            is_array = is_json_array(source)
            entries = (
                enumerate(map(msgspec.json.encode, json_entries(source)), 1)
                if is_array
                else numbered_lines(source)
            )
            for number, text in entries:
                with naming_faults(f"{'entry' if is_array else 'line'} {number}"):
                    draft = draft_of(decoder.decode(text), bundle.report)
                yield source, draft


def draft_of(line: Line, report: ImportReport) -> Draft:
    draft = Draft(line.image, report, line.width, line.height, line.split)
    draft.file, draft.size_assumed = line.file and safe_name(line.file), line.size_assumed
    draft.add_graph(line.objects or (), line.relations or ())
    for sentence in line.sentences or ():
        if isinstance(sentence, str):
            draft.describe(sentence)
            continue
        graph = None
        if sentence.graph:
            part = GraphDraft(draft.where, report)
            part.add_graph(sentence.graph.objects or (), sentence.graph.relations or ())
            graph = part.graph(sentence.graph.models)
        draft.describe(sentence.text, graph, sentence.region)
        report.remark("authors' pseudonyms, not kept", bool(sentence.author))
    return draft
