"""A second implementation of the games, from the deck table up. It shares no code with the
product, so that a fault in the tree or the payoffs cannot hide in both."""

import re
from collections import defaultdict

import numpy as np
from phevaluator import evaluate_cards
from scipy.optimize import linprog
from scipy.sparse import lil_matrix


class Reference:
    def __init__(self, deck):
        self.deck, self.cards = deck, deck.get("cards")
        self.seats = [deck.get("oop", {}), deck.get("ip", {})]
        self.ranges = [self._range(seat) for seat in self.seats]
        pairs = {
            (a, b): self.ranges[0][a] * self.ranges[1][b]
            for a in self.ranges[0]
            for b in self.ranges[1]
            if self._can_meet(a, b)
        }
        self.deals = {pair: weight / sum(pairs.values()) for pair, weight in pairs.items()}
        self.root = self._turn(0, [0, 0], 0, self.deck.get("streets", 1))

    def _range(self, seat):
        entries = [
            entry.partition(":") for entry in seat.get("range", ",".join(self.cards)).split(",")
        ]
        return {card: float(weight or 1) for card, _, weight in entries}

    def _can_meet(self, first, second):
        return first != second

    def _oop_share(self, pair):
        return self.cards.index(pair[0]) < self.cards.index(pair[1])

    def _turn(self, seat, put_in, wagers, streets_left):
        """A turn is (seat, {label: next}); an end is (winner or None, chips put in)."""
        pot, stack, owed = self.deck["pot"] + sum(put_in), self.deck["stack"], max(put_in)

        def street_over():
            if streets_left == 1 or owed == stack:
                return None, [owed, owed]
            return self._turn(0, [owed, owed], 0, streets_left - 1)

        if wagers:
            moves = {"f": (1 - seat, put_in), "c": street_over()}
        else:
            moves = {"x": street_over() if seat else self._turn(1, put_in, 0, streets_left)}
        call = owed - put_in[seat]
        if owed < stack and wagers <= self.deck.get("max_raises", 3):
            for size in self.seats[seat].get("raises" if wagers else "bets", []):
                extra = stack if size == "all-in" else max(call, (pot + call) * size / 100)
                total = min(stack, owed + extra)
                percent = f"{round(100 * extra / (pot + call), 2):g}"
                label = "a" if total == stack else ("r" if wagers else "b") + percent
                after = [total, put_in[1]] if seat == 0 else [put_in[0], total]
                moves[label] = self._turn(1 - seat, after, wagers + 1, streets_left)
        return seat, moves

    def oop_wins(self, end, pair):
        winner, put_in = end
        share = self._oop_share(pair) if winner is None else winner == 0
        return share * (self.deck["pot"] + sum(put_in)) - put_in[0]

    def oop_value(self):
        """By the sequence-form linear program."""
        sequences = [defaultdict(), defaultdict()]
        for table in sequences:
            table.default_factory = table.__len__
            table["start"] = 0
        sets, payoff = [{}, {}], defaultdict(float)

        def visit(node, line, pair, last):
            seat, moves = node
            if not isinstance(moves, dict):
                payoff[last] += self.deals[pair] * self.oop_wins(node, pair)
                return
            own = [sequences[seat][pair[seat], line, label] for label in moves]
            sets[seat][pair[seat], line] = last[seat], own
            for (label, child), sequence in zip(moves.items(), own, strict=True):
                longer = (sequence, last[1]) if seat == 0 else (last[0], sequence)
                visit(child, (*line, label), pair, longer)

        for pair in self.deals:
            visit(self.root, (), pair, (0, 0))
        plans, duals = len(sequences[0]), 1 + len(sets[1])
        flow = lil_matrix((1 + len(sets[0]), plans + duals))
        bound = lil_matrix((len(sequences[1]), plans + duals))
        flow[0, 0] = bound[0, plans] = 1
        for row, (parent, own) in enumerate(sets[0].values(), 1):
            flow[row, parent], flow[row, own] = -1, 1
        for column, (parent, own) in enumerate(sets[1].values(), plans + 1):
            bound[parent, column], bound[own, column] = -1, 1
        for (mine, theirs), amount in payoff.items():
            bound[theirs, mine] = -amount
        result = linprog(
            -np.eye(1, plans + duals, plans)[0],
            bound,
            np.zeros(bound.shape[0]),
            flow,
            np.eye(1, flow.shape[0])[0],
            bounds=[(0, None)] * plans + [(None, None)] * duals,
        )
        assert result.success
        return -result.fun

    def exploitability(self, nodes):
        """Of the `nodes` that `akq solve --json` prints, as a share of the pot."""

        def best(node, line, seat, hand, reach):
            actor, moves = node
            if not isinstance(moves, dict):
                wins = {pair: self.oop_wins(node, pair) for pair in reach}
                return sum(
                    reach[p] * (self.deck["pot"] - w if seat else w) for p, w in wins.items()
                )
            printed = nodes[" ".join(line)]
            assert printed["actions"] == list(moves)
            if actor == seat:
                return max(best(moves[m], (*line, m), seat, hand, reach) for m in moves)
            return sum(
                best(
                    moves[move],
                    (*line, move),
                    seat,
                    hand,
                    {p: w * printed["strategy"][p[actor]][at] for p, w in reach.items()},
                )
                for at, move in enumerate(moves)
            )

        both = sum(
            best(
                self.root, (), seat, hand, {p: w for p, w in self.deals.items() if p[seat] == hand}
            )
            for seat in (0, 1)
            for hand in self.ranges[seat]
        )
        return (both / self.deck["pot"] - 1) / 2


class RiverReference(Reference):
    """Ranges are written out as `AhKh:0.5`, and hands are ranked by phevaluator."""

    def __init__(self, deck):
        super().__init__(deck)
        self.ranks = {
            hand: evaluate_cards(*re.findall("..", hand + deck["board"]))
            for hands in self.ranges
            for hand in hands
        }

    def _range(self, seat):
        entries = (entry.split(":") for entry in seat["range"].split(","))
        return {hand: float(weight) for hand, weight in entries}

    def _can_meet(self, first, second):
        return len({*re.findall("..", first + second)}) == 4

    def _oop_share(self, pair):
        first, second = (self.ranks[hand] for hand in pair)
        return (first < second) + (first == second) / 2
