"""The dials that are worked out with the quizzes' own arithmetic."""

from __future__ import annotations

from itertools import product

from trainer.features.discoveries import script
from trainer.features.discoveries.decision import price_bars
from trainer.features.discoveries.dial import Bar, Dial, Reading, figure
from trainer.features.quizzes.all_in import AllInProblem
from trainer.features.quizzes.records import AllIn, Wager
from trainer.records.wording import amount

_PER_CENTS = range(0, 101, 5)


def price_dial(asked: script.PriceDial) -> Dial:
    wager, is_call = Wager(asked.pot, asked.bet, asked.raise_to), asked.moves == "wins"
    risk, reward = (wager.to_call, wager.middle) if is_call else (wager.risk, wager.reward)
    move, readings = "call" if is_call else "bluff", []
    for setting in _PER_CENTS:
        wins = setting if is_call else 100 - setting
        won, lost = wins * reward, (100 - wins) * risk
        ev = (won - lost) / 100
        result = f"{'wins' if ev > 0 else 'loses'} {figure(abs(ev), reward)} on average"
        bars = (
            Bar(f"win {wins} × {amount(reward)}", won, amount(won)),
            Bar(f"lose {100 - wins} × {amount(risk)}", lost, amount(lost)),
        )
        says = f"A {move} {result if ev else 'breaks even'}."
        readings.append(Reading(f"{setting}%", ev, says, bars))
    chips = {"pot": wager.pot, "bet": wager.bet, "risk": risk, "reward": reward}
    return Dial(
        question=asked,
        readings=tuple(readings),
        moves="How often you win, in per cent" if is_call else "How often you defend, in per cent",
        measure="EV of your call" if is_call else "EV of the villain's bluff",
        picture=f"A hundred {move}s",
        pot=reward,
        figures={name: amount(each) for name, each in (chips | {"total": risk + reward}).items()},
        is_gain=True,
        has_share_bars=False,
        baseline=("break even", 0.0),
    )


def all_in_dial(asked: script.AllInDial) -> Dial:
    moves_hand, readings = len(asked.hands) > 1, []
    for hand, against in product(asked.hands, asked.ranges):
        problem = AllInProblem(AllIn(hand, against, asked.pot, asked.to_call))
        figures = problem.mark("c").figures
        says = (
            f"{hand} has {figures['equity']:.0%} equity against {against}, "
            f"and needs {figures['needed']:.0%}."
        )
        bars = price_bars(figures["equity"], figures["needed"])
        readings.append(Reading(hand if moves_hand else against, figures["ev"], says, bars))
    return Dial(
        question=asked,
        readings=tuple(readings),
        moves="Your hand" if moves_hand else "The villain's range",
        measure="What a call gains over a fold",
        picture="Equity for a call",
        pot=asked.pot,
        figures={"pot": amount(asked.pot), "bet": amount(asked.to_call), "range": asked.ranges[0]},
        is_scale=False,
        is_gain=True,
    )
