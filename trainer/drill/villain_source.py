"""A drill's villain. It may learn between hands, but never changes during one."""

from __future__ import annotations

from solver.game.betting import SEATS
from trainer.grading.grader import Grader
from trainer.records.answer import DrillRecord, HandRecord
from trainer.records.villain import FLAWLESS, GTO, SHARK, VillainSpec
from trainer.store.store import Store
from trainer.villains.flawed import Flawed
from trainer.villains.memory import HANDS_REMEMBERED, Memory
from trainer.villains.reads import shark_reads
from trainer.villains.shark import Shark


def fixed_grader(gto: Grader, opponent: VillainSpec) -> Grader:
    """Return the grader against a villain that does not learn."""
    if opponent.name == GTO:
        return gto
    return gto.against(Flawed(opponent, gto.equilibrium, gto.deck.game.deal))


class VillainSource:
    def __init__(self, gto: Grader, drill: DrillRecord, store: Store, hand_number: int = 1) -> None:
        """A shark starts with what it would have learnt before `hand_number` of this drill."""
        self._gto, self._deal = gto, gto.deck.game.deal
        self._fixed = gto if drill.opponent.name in FLAWLESS else fixed_grader(gto, drill.opponent)
        self._memories: list[Memory] = []
        self._sharks: dict[int, Shark] = {}  # by seat, until the next hand is learnt
        if drill.opponent.name == SHARK:
            for seat in SEATS:
                past = store.hands_before(drill, hand_number, seat, HANDS_REMEMBERED)
                self._memories.append(Memory(gto.start, seat, self._deal, past))

    def grader(self, seat: int) -> Grader:
        """Return the grader for the next hand, with the player in `seat`."""
        return self._gto.against(self._shark(seat)) if self._memories else self._fixed

    def learn(self, ending: HandRecord) -> None:
        self._sharks.clear()
        for memory in self._memories:
            memory.learn(ending)

    def reads(self, seat: int) -> list[str]:
        if not self._memories:
            return []
        memory = self._memories[seat]
        return shark_reads(self._shark(seat), memory, self._gto.equilibrium, self._deal)

    def _shark(self, seat: int) -> Shark:
        if seat not in self._sharks:
            self._sharks[seat] = Shark(self._gto.equilibrium, self._memories[seat].frozen())
        return self._sharks[seat]
