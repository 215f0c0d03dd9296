import random

import pytest
from scipy.stats import ttest_rel

from workspace.comparison import Case, compare, hold_out, objection


def cases(gains, per_group=1):
    return [
        Case(str(n), f"case {n}", 0.5, 0.5 + gain) for n, gain in enumerate(gains) for _ in range(per_group)
    ]


def test_with_one_case_a_group_the_interval_is_the_paired_t_interval():
    gains = [0.1, 0.3, -0.1, 0.2, 0.0, 0.25]
    result, expected = compare(cases(gains)), ttest_rel(gains, [0] * 6).confidence_interval()
    assert (result.low / 100, result.high / 100) == pytest.approx(expected)
    assert (result.better_count, result.worse_count) == (4, 1)
    assert (result.better[0].text, result.worse[0].text) == ("case 1", "case 2")


def test_repeating_an_images_sentences_adds_no_confidence():
    gains = [0.1, 0.3, -0.1]
    assert compare(cases(gains, per_group=50)).low == pytest.approx(compare(cases(gains)).low)


def test_a_model_that_is_no_better_is_rarely_a_clear_win():
    rng = random.Random(0)
    runs = [compare(cases([rng.gauss(0, 0.1) for _ in range(4)], per_group=5)) for _ in range(400)]
    assert sum(not objection(run, None) for run in runs) <= 20


def test_a_win_needs_a_sure_gain_and_no_forgetting():
    win, same, loss = (compare(cases([gain] * 3)) for gain in (0.2, 0, -0.1))
    assert objection(win, same) == ""
    assert "loses 10.0 points on the general set" in objection(win, loss)
    assert "not clearly better" in objection(same, same)
    assert "worse" in objection(loss, same)
    assert "not clearly better" in objection(compare(cases([0.4], per_group=99)), None)


def test_nothing_that_the_serving_model_saw_is_held_out():
    groups = [f"image {n}" for n in range(50)]
    first = hold_out(groups, set(), reserved=groups[:2])
    assert len(first) == 10 and first >= set(groups[:2])
    seen = set(groups) - first
    later = hold_out(groups + [f"new {n}" for n in range(50)], seen, reserved=groups[:3])
    assert len(later) == 20 and not later & seen
