"""Log-linear distributions over named features. Every potential's parameters come from one.

The paper counts each relation's outcomes, which needs its 9,000 layouts. Here a relation is a bag of
features that it shares with others, and each weight is drawn towards a prior: what text alone teaches,
or the model being retrained.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Features = Mapping[str, float]
# Every example has this feature. Its large value lets its weights move freely.
BIAS = {"bias": 4.0}


def log_softmax(logits: Floats) -> Floats:
    shifted = logits - logits.max(axis=-1, keepdims=True)
    result: Floats = shifted - np.log(np.exp(shifted).sum(axis=-1, keepdims=True))
    return result


def log_sigmoid(logits: Floats) -> Floats:
    result: Floats = -np.logaddexp(0, -logits)
    return result


@dataclass(frozen=True)
class LogLinear:
    rows: Mapping[str, int]
    weights: Floats  # By feature and outcome.

    @staticmethod
    def of(weights: Mapping[str, Sequence[float] | Floats], outcomes: int) -> LogLinear:
        matrix = np.array(list(weights.values()), np.float32).reshape(-1, outcomes)
        return LogLinear({name: row for row, name in enumerate(weights)}, matrix)

    def logits(self, features: Features) -> Floats:
        known = [name for name in features if name in self.rows]
        values = np.array([features[name] for name in known], np.float32)
        logits: Floats = values @ self.weights[[self.rows[name] for name in known]]
        return logits

    def log_probabilities(self, features: Features) -> Floats:
        return log_softmax(self.logits(features))

    def scaled(self, factor: float) -> LogLinear:
        return LogLinear(self.rows, self.weights * np.float32(factor))

    def fit(
        self,
        examples: Sequence[Features],
        targets: Floats,
        strength: float,
        *,
        counted: Floats | None = None,
        min_count: int = 1,
    ) -> LogLinear:
        """The most probable weights under a Gaussian prior, of precision `strength`, around these ones.

        Targets are distributions over the outcomes. With `counted`, each outcome is its own yes or no, and
        `counted` says which of them an example has evidence for.
        """
        from scipy.optimize import minimize
        from scipy.sparse import csr_matrix

        if not examples:
            return self
        uses = Counter(name for features in examples for name in features)
        names = [name for name, count in uses.items() if count >= min_count or name in self.rows]
        columns = {name: column for column, name in enumerate(names)}
        cells = [
            (value, row, columns[name])
            for row, features in enumerate(examples)
            for name, value in features.items()
            if name in columns
        ]
        values, *places = zip(*cells, strict=True)
        matrix = csr_matrix((values, places), (len(examples), len(names)), np.float32)
        rows = dict(self.rows)
        moved = [rows.setdefault(name, len(rows)) for name in names]
        weights = np.pad(self.weights, ((0, len(rows) - len(self.rows)), (0, 0)))
        start = matrix @ weights[moved]
        # Steps are scaled by each feature's curvature, so that common and rare ones converge together.
        step = (np.asarray(matrix.power(2).sum(axis=0)).T * 0.05 + strength).astype(np.float32) ** -0.5

        def loss(flat: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
            change = flat.reshape(len(names), -1).astype(np.float32) * step
            logits = start + matrix @ change
            if counted is None:
                logs = log_softmax(logits)
                cost, errors = -(targets * logs), np.exp(logs) - targets
            else:
                odds = np.exp(logits.clip(-30, 30))
                cost = counted * (np.log1p(odds) - targets * logits)
                errors = counted * (odds / (1 + odds) - targets)
            gradient = (matrix.T @ errors + strength * change) * step
            return cost.sum(dtype=float) + strength / 2 * (change**2).sum(
                dtype=float
            ), gradient.ravel().astype(float)

        zero = np.zeros(len(names) * weights.shape[1])
        best = minimize(loss, zero, jac=True, method="L-BFGS-B", options={"maxiter": 40, "maxcor": 5})
        weights[moved] += best.x.reshape(len(names), -1) * step
        return LogLinear(rows, weights)
