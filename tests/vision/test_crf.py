from itertools import product

import numpy as np
import pytest

from vision.crf import NOWHERE, best_assignments


@pytest.mark.parametrize("seed", range(8))
def test_a_wide_beam_finds_the_best_assignment_of_distinct_regions(seed):
    random = np.random.default_rng(seed)
    photos, objects, width = 6, 4, 4
    unary = random.normal(size=(photos, objects, width)).astype(np.float32)
    regions = random.integers(4, size=unary.shape)
    regions[:, :, -1] = NOWHERE
    pairs = [(0, 2), (2, 0), (3, 1), (1, 2)][: seed % 5]
    pairwise = {pair: random.normal(size=(photos, width, width)).astype(np.float32) for pair in pairs}

    def score(photo, picks):
        taken = [region for region in regions[photo, range(objects), picks] if region != NOWHERE]
        related = sum(table[photo, picks[a], picks[b]] for (a, b), table in pairwise.items())
        return (
            unary[photo, range(objects), picks].sum() + related if len(set(taken)) == len(taken) else -np.inf
        )

    scores, chosen = best_assignments(unary, regions, pairwise, beam=width ** (objects - 1))
    for photo in range(photos):
        best = max(score(photo, picks) for picks in product(range(width), repeat=objects))
        assert scores[photo] == pytest.approx(best, abs=1e-4) == score(photo, chosen[photo])
