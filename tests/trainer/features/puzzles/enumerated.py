"""A puzzle worked out again, deal by deal, on the second implementation of the games."""

from functools import cache

from solver.game.lines import read_line
from tests.solver.reference import Reference, RiverReference


@cache
def reference_of(deck, found_bets=()):
    rules, deal = deck.game.rules, deck.game.deal
    table = {"pot": rules.pot, "stack": rules.stack, "max_raises": rules.max_raises}
    for seat, name in enumerate(("oop", "ip")):
        table[name] = {
            "range": ",".join(f"{hand.name}:{hand.weight}" for hand in deal[seat]),
            "bets": sorted(rules.bets[seat] + found_bets * seat),
            "raises": rules.raises[seat],
        }
    table |= {"streets": rules.streets, "cards": ""} | deal.keys
    return (RiverReference if deal.board else Reference)(table)


def exploitability(grader):
    """Of the solution that a puzzle is graded against, as a share of the pot."""
    start, nodes = grader.start, {}
    for state in filter(lambda each: each.menu, start.walk()):
        names = [hand.name for hand in grader.deal[state.seat]]
        chances = grader.equilibrium.strategy(state).T
        labels = [action.label for action in state.menu]
        nodes[state.text] = {"actions": labels, "strategy": dict(zip(names, chances, strict=True))}
    return reference_of(grader.deck, start.rules.found_bets).exploitability(nodes)


def worked_out(problem):
    """The EV of every action of the game there, and the villain's range given the hand.

    Of the product it takes only how the villain plays each hand.
    """
    asked, grader = problem.question, problem.grader
    seat, game = asked.seat, reference_of(grader.deck, grader.start.rules.found_bets)
    places = {hand.name: at for at, hand in enumerate(grader.deal[1 - seat])}

    def after(node, state, reach):
        for at, (label, child) in enumerate(node[1].items()):
            assert state.menu[at].label == label
            chances = grader.villain(state)[at] if node[0] != seat else None
            left = {
                pair: weight if chances is None else weight * chances[places[pair[1 - seat]]]
                for pair, weight in reach.items()
            }
            yield label, (child, state.children[at], {p: w for p, w in left.items() if w})

    def value(node, state, reach):
        if not (reach and isinstance(node[1], dict)):
            wins = {pair: game.oop_wins(node, pair) for pair in reach}
            return sum(reach[p] * (game.deck["pot"] - w if seat else w) for p, w in wins.items())
        values = [value(*each) for _, each in after(node, state, reach)]
        return max(values) if node[0] == seat else sum(values)

    here = game.root, grader.start, {p: w for p, w in game.deals.items() if p[seat] == asked.hand}
    for action in read_line(grader.start, asked.line).line:
        here = dict(after(*here))[action.label]
    total, spent = sum(here[2].values()), here[1].spent[seat]
    evs = {label: value(*each) / total + spent for label, each in after(*here)}
    return evs, {pair[1 - seat]: weight / total for pair, weight in here[2].items()}
