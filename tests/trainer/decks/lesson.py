"""Checks the figures of a hold'em deck's lesson against its solution."""

import re

import numpy as np
import pytest

from solver.game.lines import read_line
from solver.holdem.ranges import read_range
from tests.helpers import grader_of

_HAND = r"\b([AKQJT2-9][shdc])+\b"
_FIGURE = re.compile(r"\d+ times? in \d+|\d[\d.]*|\b(?:half|twice|a (?:third|quarter)(?! pair))\b")


def figures_in(lesson):
    """Each figure that a player would have to remember, whether in digits or in words."""
    return _FIGURE.findall(re.sub(_HAND, "", lesson))


class Lesson:
    def __init__(self, name):
        self.grader = grader_of(name)
        self.unchecked = self.grader.deck.lesson

    def says(self, phrase, *figures, within=0.6):
        """Each # of the phrase stands for a figure."""
        found = re.search(re.escape(phrase).replace("\\#", r"(\d+)"), self.unchecked)
        assert found, phrase
        assert [int(each) for each in found.groups()] == pytest.approx(figures, abs=within), phrase
        self.unchecked = self.unchecked.replace(found[0], "")

    @property
    def unchecked_figures(self):
        return re.findall(r"\d\S*", re.sub(_HAND, "", self.unchecked))

    def _at(self, line):
        """Where its last action is taken: the node, its street's grader, and who arrives."""
        end = read_line(self.grader.start, line)
        node, grader = end.parent, self.grader.reach(end.parent, end.parent.seat)
        villains = grader.responses[node.seat].opponent_reach(node)
        met = grader.equilibrium.payoffs.matches(node.seat, villains)
        return node, grader, grader.equilibrium.own_reach(node) * met

    def _among(self, line, hands):
        node, grader, arriving = self._at(line)
        held = grader.deal[node.seat]
        if (hands and hands[0].isupper()) or hands[:1].isdigit():
            chosen = [each.name in read_range(hands).weights for each in held]
        else:
            chosen = [not hands or each.hand_class in hands.split(", ") for each in held]
        return node, grader, arriving * np.array(chosen)

    def _masses(self, line, hands):
        node, grader, arriving = self._among(line, hands)
        action = node.menu.index(read_line(self.grader.start, line).line[-1])
        return arriving @ grader.equilibrium.strategy(node)[action], arriving.sum()

    def equities(self, line, hands=""):
        """In per cent, before the line's last action, with each hand's share of those named."""
        node, grader, arriving = self._among(line, hands)
        villains = grader.responses[node.seat].opponent_reach(node)
        equities = grader.equilibrium.payoffs.equity(node.seat, node.street, villains)
        return 100 * equities, arriving / arriving.sum()

    def equity(self, line, hands=""):
        return np.dot(*self.equities(line, hands))

    def mean_ev(self, line, hands=""):
        node, grader, arriving = self._among(line, hands)
        action = read_line(self.grader.start, line).line[-1]
        evs = np.nan_to_num(grader.responses[node.seat].evs(node, [action])[0])
        return evs @ arriving / arriving.sum()

    def plays(self, line, hands=""):
        """Per cent of the time that the hands, a range or classes, take the line's last action."""
        taking, arriving = self._masses(line, hands)
        return 100 * taking / arriving

    def share(self, line, hands):
        """Per cent of the hands that take the line's last action."""
        return 100 * self._masses(line, hands)[0] / self._masses(line, "")[0]

    def holds(self, line, hands):
        """Per cent of the hands that arrive at the line's last action."""
        return 100 * self._masses(line, hands)[1] / self._masses(line, "")[1]

    def ev(self, hand, line):
        return self._at(line)[1].verdict(*self.grader.last_decision(hand, line)).chosen.ev

    def gain(self, hand, size):
        return self.ev(hand, f"x b{size}") - self.ev(hand, "x x")
