"""What can be said of a drill once it is over, beyond its EV lost."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass

import numpy as np

from trainer import wording
from trainer.drill import Drill
from trainer.grading import Grader
from trainer.leaks.pricing import CounterPlay
from trainer.leaks.report import leak_report, price_as_played
from trainer.leaks.turns import Counts
from trainer.records import NOISE, LeakReport, Sighting
from trainer.villains.kinds import GTO, SOUND


@dataclass(frozen=True)
class Exploit:
    """All in chips: the first two over the drill, and the others a hand."""

    on_offer: float  # what the best play would have gained on equilibrium play
    taken: float  # below 0 if the player did worse than equilibrium play
    risk: float  # what the best play would lose to an opponent who countered it
    risk_as_played: float  # the same for the player's own frequencies

    @property
    def share_taken(self) -> float | None:
        return self.taken / self.on_offer if self.on_offer else None


@dataclass(frozen=True)
class Debrief:
    leaks: LeakReport
    exploit: Exploit | None  # against all but gto

    def exploit_lines(self) -> list[str]:
        exploit, pot = self.exploit, self.leaks.starting_pot
        if exploit is None:
            return []
        if exploit.share_taken is None:
            return ["These hands offered nothing beyond equilibrium play."]
        offered, taken = (wording.ev(abs(each), pot) for each in (exploit.on_offer, exploit.taken))
        if exploit.taken < 0:
            took = f"took none, and did {taken} worse than it"
        else:
            took = f"took {taken} ({wording.share(exploit.share_taken)})"
        full, own = (
            wording.pot_share(risk / pot) for risk in (exploit.risk, exploit.risk_as_played)
        )
        return [
            f"{offered} chips were on offer over equilibrium play; you {took}.",
            f"Countered, the full exploit loses {full} of the pot a hand, and your play {own}.",
        ]


def debrief(drill: Drill) -> Debrief:
    equilibrium, deal, name = (
        drill.sound.equilibrium,
        drill.deck.game.deal,
        drill.record.opponent.name,
    )
    alike = Counter((ending.seat, ending.hand, ending.line) for ending in drill.endings)
    sightings = [Sighting(*key, times) for key, times in alike.items()]
    leaks = leak_report(sightings if name in SOUND else [], equilibrium, deal)
    if name == GTO or not drill.endings:
        return Debrief(leaks, None)
    on_offer = sum(ending.on_offer for ending in drill.endings)
    on_offer *= on_offer > NOISE * leaks.starting_pot * len(drill.endings)
    finished = [record for record in drill.answers if record.hand_number <= len(drill.endings)]
    risks = [_risk(drill.rival.grader(seat), seat) for seat in drill.plan.seats]
    exploit = Exploit(
        on_offer=on_offer,
        taken=on_offer - sum(record.verdict.ev_lost for record in finished),
        risk=float(np.mean(risks)),
        risk_as_played=price_as_played(sightings, equilibrium, deal),
    )
    return Debrief(leaks, exploit)


def reveal(drill: Drill) -> str:
    opponent, guess = drill.record.opponent, drill.record.guess
    truth = f"{opponent.true_name}, which {opponent.blurb}."
    if not guess:
        return f"The villain was {truth}"
    return f"Right: it was {truth}" if guess == opponent.name else f"Not {guess}: it was {truth}"


def _risk(grader: Grader, seat: int) -> float:
    """Of the best response that keeps to the equilibrium wherever that loses nothing."""
    mixes: dict[str, Counts] = {}
    for state in grader.start.walk():
        if state.seat == seat and state.is_choice:
            evs = np.nan_to_num(grader.responses[seat].evs(state, state.menu))
            is_best = evs >= evs.max(0) - NOISE * state.rules.pot
            kept = grader.equilibrium.strategy(state) * is_best
            kept[is_best.argmax(0), np.arange(evs.shape[1])] += ~kept.any(0)
            mixes[state.key] = dict(zip(state.menu, kept / kept.sum(0), strict=True))
    return CounterPlay(grader.equilibrium, seat, mixes).gain
