"""Hands written out for the tests."""

from trainer.features.hands.files import pasted
from trainer.features.hands.reading import hands_in

# The big blind calls an open from the cutoff, calls the flop, and folds the nuts on the river.
DEFENDED = """\
PokerStars Hand #501:  Hold'em No Limit ($0.25/$0.50 USD) - 2024/03/09 21:04:05 CET
Table 'Vega' 6-max Seat #2 is the button
Seat 1: Olive ($40 in chips)
Seat 2: Basil ($50 in chips)
Seat 3: Sage ($50 in chips)
Seat 4: Hero ($61.25 in chips)
Seat 6: Dill ($20 in chips) is sitting out
Sage: posts small blind $0.25
Hero: posts big blind $0.50
*** HOLE CARDS ***
Dealt to Hero [Th Jh]
Olive: raises $0.75 to $1.25
Basil: folds
Sage: folds
Hero: calls $0.75
*** FLOP *** [Ah Kh 4c]
Hero: checks
Olive: bets $0.90
Hero: calls $0.90
*** TURN *** [Ah Kh 4c] [7d]
Hero: checks
Olive: checks
*** RIVER *** [Ah Kh 4c 7d] [Qh]
Hero: bets $2
Olive: raises $5 to $7
Hero: folds
Uncalled bet ($5) returned to Olive
Olive collected $8.15 from pot
*** SUMMARY ***
Total pot $8.55 | Rake $0.40
Board [Ah Kh 4c 7d Qh]
Seat 1: Olive collected ($8.15)
"""
# Two at the table. The button has the small blind, and is all-in on the flop, which is run twice.
RUN_TWICE = """\
Poker Hand #HD502: Hold'em No Limit  ($5/$10) - 2024/03/10 01:00:00
Table 'NLHGold1' 6-max Seat #1 is the button
Seat 1: Hero ($300 in chips)
Seat 2: a1b2c3 ($1,250.5 in chips)
Hero: posts small blind $5
a1b2c3: posts big blind $10
*** HOLE CARDS ***
Dealt to Hero [Qs Qd]
Dealt to a1b2c3
Hero: raises $15 to $25
a1b2c3: raises $65 to $90
Hero: calls $65
*** FLOP *** [9c 5d 2s]
a1b2c3: bets $1,160.5 and is all-in
Hero: calls $210 and is all-in
Uncalled bet ($950.5) returned to a1b2c3
a1b2c3: shows [Ac Kc] (Ace-High)
Hero: shows [Qs Qd] (Pair of Queens)
*** FIRST TURN *** [9c 5d 2s] [3h]
*** FIRST RIVER *** [5d 2s 9c 3h] [8d]
*** SECOND TURN *** [9c 5d 2s] [Kd]
*** SECOND RIVER *** [9c 5d 2s Kd] [2h]
*** FIRST SHOWDOWN ***
Hero collected $298 from pot
*** SECOND SHOWDOWN ***
a1b2c3 collected $298 from pot
*** SUMMARY ***
Total pot $600 | Rake $3 | Jackpot $1 | Bingo $0
Hand was run two times
"""
# The big blind calls down with top pair, and wins a pot of 43 that cost 21.
CALLED_DOWN = """\
PokerStars Hand #504:  Hold'em No Limit ($1/$2 USD) - 2026/03/04 20:15:00 ET
Table 'Blue' 6-max Seat #1 is the button
Seat 1: Btn ($200 in chips)
Seat 2: Small ($200 in chips)
Seat 3: Hero ($200 in chips)
Small: posts small blind $1
Hero: posts big blind $2
*** HOLE CARDS ***
Dealt to Hero [Kd Qd]
Btn: raises $3 to $5
Small: folds
Hero: calls $3
*** FLOP *** [Ks 8h 3c]
Hero: checks
Btn: bets $4
Hero: calls $4
*** TURN *** [Ks 8h 3c] [Td]
Hero: checks
Btn: checks
*** RIVER *** [Ks 8h 3c Td] [2s]
Hero: checks
Btn: bets $12
Hero: calls $12
*** SHOW DOWN ***
Hero collected $43 from pot
*** SUMMARY ***
Total pot $43 | Rake $0
Seat 3: Hero won ($43)
"""


def read(text):
    return list(hands_in(pasted(text)))


def hand_of(text, changes=None):
    """The one hand of a text, after each key has been replaced by its value."""
    for old, new in (changes or {}).items():
        assert old in text
        text = text.replace(old, new)
    (hand,) = read(text)
    return hand
