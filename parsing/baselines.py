"""The paper's two baselines (section 4)."""

from collections.abc import Sequence

from parsing.assembly import assemble
from parsing.classifier.features import Candidates
from parsing.classifier.parser import ClassifierParser
from parsing.examples import Example
from parsing.protocol import check_lengths
from parsing.semantic import semantic_graphs
from scenegraph.graph import SceneGraph


class NearestNeighbour:
    """Answers with the graph of the training sentence whose term frequencies are most alike."""

    def __init__(self, examples: Sequence[Example]) -> None:
        from sklearn.feature_extraction.text import TfidfVectorizer
        from sklearn.neighbors import NearestNeighbors

        self.graphs = [example.graph for example in examples]
        self.terms = TfidfVectorizer(use_idf=False, token_pattern=r"\w+")
        self.index = NearestNeighbors(n_neighbors=1, metric="cosine")
        self.index.fit(self.terms.fit_transform([example.text for example in examples]))

    def parse(self, texts: Sequence[str]) -> list[SceneGraph]:
        check_lengths(texts)
        nearest = self.index.kneighbors(self.terms.transform(texts), return_distance=False)
        return [self.graphs[row[0]] for row in nearest]


class ObjectOnly:
    """The classifier parser's objects, with no attributes or relations."""

    def __init__(self, classifier: ClassifierParser) -> None:
        self.classifier = classifier

    def parse(self, texts: Sequence[str]) -> list[SceneGraph]:
        graphs = []
        for graph in semantic_graphs(texts):
            _, drafts = self.classifier.extract(Candidates(graph))
            for node in drafts:
                node.count = 1  # A number would be an attribute.
            graphs.append(assemble(drafts, {}))
        return graphs
