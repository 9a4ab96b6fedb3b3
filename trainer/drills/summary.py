"""What can be said of a drill once it is over, beyond its EV lost."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass

import numpy as np

from trainer.analysis.grading import Grader
from trainer.analysis.leaks.pricing import CounterPlay
from trainer.analysis.leaks.report import leak_report, price_as_played
from trainer.drills.course import Standing
from trainer.drills.drill import Drill
from trainer.records import wording
from trainer.records.decision import NOISE, LeakReport, Observation
from trainer.records.villain import FLAWLESS, GTO
from trainer.store.store import Store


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
    standing: Standing | None  # if the deck has a pass mark, and this drill counts toward it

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


def debrief(drill: Drill, store: Store | None = None) -> Debrief:
    """Also saves a pass. Another thread than the drill's must bring a store of its own."""
    standing = _standing(drill, store or drill.context.store)
    equilibrium, deal, name = (
        drill.gto.equilibrium,
        drill.deck.game.deal,
        drill.record.opponent.name,
    )
    alike = Counter((ending.seat, ending.hand, ending.line) for ending in drill.endings)
    observations = [Observation(*key, times) for key, times in alike.items()]
    leaks = leak_report(observations if name in FLAWLESS else [], equilibrium, deal)
    if name == GTO or not drill.endings:
        return Debrief(leaks, None, standing)
    on_offer = sum(ending.on_offer * ending.weight for ending in drill.endings)
    on_offer *= on_offer > NOISE * leaks.starting_pot * len(drill.endings)
    finished = [record for record in drill.answers if record.hand_number <= len(drill.endings)]
    risks = [_risk(drill.villain_source.grader(seat), seat) for seat in drill.options.seats]
    exploit = Exploit(
        on_offer=on_offer,
        taken=on_offer - sum(record.verdict.ev_lost * record.weight for record in finished),
        risk=float(np.mean(risks)),
        risk_as_played=price_as_played(observations, equilibrium, deal),
    )
    return Debrief(leaks, exploit, standing)


def reveal(drill: Drill) -> str:
    opponent, guess = drill.record.opponent, drill.record.guess
    truth = f"{opponent.true_name}, which {opponent.blurb}."
    if not guess:
        return f"The villain was {truth}"
    return f"Right: it was {truth}" if guess == opponent.name else f"Not {guess}: it was {truth}"


def _standing(drill: Drill, store: Store) -> Standing | None:
    deck, mark = drill.deck, drill.deck.mark
    if mark is None or drill.options.villain != deck.villain or not drill.endings:
        return None
    observations, pots_lost = store.stats.latest(deck.game_hash, deck.villain, mark.hands)
    leaks = leak_report(
        observations if mark.leak is not None else [], drill.gto.equilibrium, deck.game.deal
    )
    standing = Standing(mark, len(observations), pots_lost, leaks)
    if standing.is_pass:
        store.save_pass(drill.record.id)
    return standing


def _risk(grader: Grader, seat: int) -> float:
    mixes = {
        state.key: dict(zip(state.menu, grader.best_play(state), strict=True))
        for state in grader.start.walk()
        if state.seat == seat and state.is_choice
    }
    return CounterPlay(grader.equilibrium, seat, mixes).gain
