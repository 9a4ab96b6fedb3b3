"""A preflop verdict's words, where its loss is near its margin."""

import pytest

from trainer.features.preflop.records import PreflopOption, PreflopVerdict, grade_beyond


def folded(loss, margin):
    fold, call = (
        PreflopOption(
            kind=kind, chips=0, percent=0, all_in=False, total=0, in_equilibrium=True, **more
        )
        for kind, more in (
            ("fold", {"ev": 0.0, "frequency": 0.0, "margin": margin}),
            ("call", {"ev": loss, "frequency": 1.0}),
        )
    )
    grade = grade_beyond(loss, margin, 1.5)
    return PreflopVerdict(grade, loss, 1.5, (fold, call), 0, 1, unit="bb", margin=margin)


@pytest.mark.parametrize(("loss", "margin"), [(1.894, 1.886), (0.304, 0.296), (12.04, 12.0)])
def test_a_loss_that_cannot_be_told_from_its_margin_is_too_close(loss, margin):
    verdict = folded(loss, margin)
    assert verdict.grade == verdict.grade_for(0.0) == "correct"
    assert verdict.is_too_close and "too close to call" in verdict.comparison


def test_a_kinder_grade_names_the_part_of_the_loss_that_it_rests_on():
    verdict = folded(1.95, 1.89)
    assert verdict.grade == "mistake"
    assert verdict.cost == "EV lost 1.95bb; 0.06bb is beyond solver error"
