"""An L2-regularised maximum entropy classifier: fitted by scikit-learn, kept and run as NumPy arrays."""

import warnings
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]

# Smaller weights change almost no answer, and as zeros they take almost no space.
_NEGLIGIBLE = 0.05


class Maxent:
    """Each row is a list of named features and, optionally, a word vector."""

    def __init__(self, features: Sequence[str], classes: Sequence[str], weights: Floats) -> None:
        """`weights` has a row for each feature, then the bias, then one for each of the vector's dimensions."""
        self.features = {feature: row for row, feature in enumerate(features)}
        self.classes = list(classes)
        self.weights = weights

    @classmethod
    def fit(
        cls,
        rows: Sequence[list[str]],
        labels: Sequence[str],
        vectors: Floats | None = None,
        *,
        penalty: float = 1.0,
        min_count: int = 2,
    ) -> Maxent:
        from scipy import sparse
        from sklearn.exceptions import ConvergenceWarning
        from sklearn.feature_extraction.text import CountVectorizer
        from sklearn.linear_model import LogisticRegression

        if len(seen := Counter(labels)) == 1:
            return cls(
                [], list(seen), np.zeros((1 + (0 if vectors is None else vectors.shape[1]), 1), np.float32)
            )
        encoder = CountVectorizer(analyzer=list, min_df=min_count, binary=True, dtype=np.float32)
        inputs = encoder.fit_transform(rows)
        features = encoder.get_feature_names_out()
        if vectors is not None:
            inputs = sparse.hstack([inputs, vectors], format="csr")
        with warnings.catch_warnings(category=ConvergenceWarning, action="ignore"):
            model = LogisticRegression(alpha=penalty, max_iter=150, tol=1e-5).fit(inputs, labels)
        weights = np.insert(model.coef_.T, len(features), model.intercept_, axis=0).astype(np.float32)
        if weights.shape[1] == 1:  # Of two classes, scikit-learn scores only the second.
            weights = np.hstack([np.zeros_like(weights), weights])
        named = weights[: len(features)]
        named[np.abs(named) < _NEGLIGIBLE] = 0
        kept = named.any(axis=1)
        return cls(
            features[kept].tolist(),
            model.classes_.tolist(),
            np.vstack([named[kept], weights[len(features) :]]),
        )

    def probabilities(self, rows: Sequence[list[str]], vectors: Floats | None = None) -> Floats:
        if not rows:
            return np.zeros((0, len(self.classes)), np.float32)
        bias = len(self.features)
        active: list[int] = []
        starts = []
        for row in rows:
            starts.append(len(active))
            active += {bias, *(self.features.get(feature, bias) for feature in row)}
        scores = np.add.reduceat(self.weights[active], starts)
        if vectors is not None:
            scores += vectors @ self.weights[bias + 1 :]
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        return np.asarray(odds / odds.sum(axis=1, keepdims=True), np.float32)

    def predict(self, rows: Sequence[list[str]], vectors: Floats | None = None) -> list[tuple[str, float]]:
        """Each row's likeliest class, with its probability."""
        found = self.probabilities(rows, vectors)
        best = zip(found.argmax(axis=1).tolist(), found.max(axis=1).tolist(), strict=True)
        return [(self.classes[index], probability) for index, probability in best]

    def save(self, path: Path) -> None:
        np.savez_compressed(
            path,
            features=np.frombuffer("\n".join(self.features).encode(), np.uint8),
            classes=self.classes,
            weights=self.weights.astype(np.float16),
        )

    @classmethod
    def load(cls, path: Path) -> Maxent:
        with np.load(path) as saved:
            features = saved["features"].tobytes().decode().splitlines()
            return cls(features, saved["classes"].tolist(), saved["weights"].astype(np.float32))
