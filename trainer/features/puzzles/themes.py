"""Which idea of the course a decision turns on."""

from __future__ import annotations

from collections.abc import Sequence

from trainer.features.puzzles.node import Node
from trainer.features.puzzles.records import Theme
from trainer.records.grades import NOISE

# A hand's equity against the villain's range as it stands:
_BLUFF_BELOW, _THIN_FROM, _THIN_BELOW, _CATCHER_BELOW = 0.4, 0.5, 0.9, 0.6
_UNPAID = 0.1  # A bet with no more equity than this when it is met is a bluff.
_PAID = 0.4  # A bet with at least this equity when it is met is for value.
_WITHOUT_BLOCKERS = 0.25  # Blockers decide if at most this much of the EV gap remains without them.

NOT_RATED = "An answer given after this hint is not rated."
READING = (
    "Each range lists the hands that a player can have after the betting so far. The villain "
    "cannot hold what you hold, so count on its range given your own cards. "
    f"{NOT_RATED}"
)
LESSONS: dict[Theme, str] = {
    "value sizing": (
        "Ask which worse hands can call each size, and how many better hands are waiting. With a "
        "hand that nothing beats, bet big. The more of the villain's range is ahead of you, the "
        "smaller you bet, so that worse hands still call and you lose less when you are beaten."
    ),
    "thin value": (
        "Being ahead of the villain's range is not enough to bet. You must be ahead of the hands "
        "that call. Count the better hands, which never fold, and then the worse hands that are "
        "good enough to call. If the villain can raise, or may bluff when you check, you need more."
    ),
    "bluffing": (
        "A bluff must beat a check, so bluff first with the hands that cannot win a showdown. Then "
        "look at your own range. If it is full of strong hands, the villain has to fold a lot, and "
        "every bluff pays. If your hand beats some of the villain's, a check is often worth more. "
        "With cards to come, bluff your draws, which can still win when they are called."
    ),
    "bluff-catching": (
        "Add up the part of the villain's range that you beat, given your own cards, and count a "
        "tie as half. Call if that is more than the equity that the price asks for. With betting "
        "still to come you need more, as you may not get to the showdown. A good draw needs "
        "less, as it wins more when it comes in."
    ),
    "blockers": (
        "The villain cannot hold your cards. Compare its range with what is left given your "
        "cards. Call or bluff when you rule out its strong hands. Fold or give up when you rule "
        "out the weak ones, which are the hands that you hope it has."
    ),
    "raising": (
        "A raise for value must be ahead of the hands that call it, and not just of those that "
        "bet. Bluffs fold to a raise, so it wins nothing more from them. If only better hands "
        "would go on, just call. A raise as a bluff needs a betting range with much to fold."
    ),
    "exploiting": (
        "When a villain has a flaw, stop mixing and take the action that punishes it. Bluff a "
        "villain who folds too much. Against one who calls too much, give up your bluffs and bet "
        "more hands for value. Call one who bluffs too much, and fold to one who never does."
    ),
    "opening": (
        "Count the players behind you. Each is one more who may hold a strong hand, so open few "
        "hands early and many from the button. Prefer hands that do well when they are called: "
        "high cards, pairs and suited hands. A weak offsuit ace or king is often dominated."
    ),
    "facing a raise": (
        "Start from the raiser's seat: the earlier it is, the stronger the range. A call needs "
        "more than its pot odds if you are out of position, are often dominated, or may be raised "
        "by a player behind you. The big blind has the best price, and so plays the most hands."
    ),
    "re-raised pots": (
        "A re-raise narrows the villain's range to strong hands and a few bluffs. Offsuit high "
        "cards are then often dominated, while pairs and good suited hands hold up. An ace or a "
        "king makes the best hands less likely, which helps a raise more than a call."
    ),
    "all-in or fold": (
        "A push wins when everyone folds, so push more hands with fewer players behind you. "
        "Nobody can fold to a call, so it takes a better hand. With prizes at stake, call far "
        "less against a stack that can knock you out, and push more against those that you cover."
    ),
}


def theme_of(
    node: Node, index: int, right: int, choices: Sequence[int], has_wrong_size: bool
) -> Theme | None:
    """The theme of a decision against the equilibrium, or None if no theme clearly fits."""
    if node.has_blockers and _blockers_decide(node, index, right, choices):
        return "blockers"
    state, equity = node.state, node.equity[index]
    is_wager, when_met = state.menu[right].is_wager, node.equity_when_met[right, index]
    if state.to_call:
        if NOISE < equity < _CATCHER_BELOW and not is_wager:
            return "bluff-catching"
        # A raise is tempting if the hand is strong, or if as a bluff it does better than a call.
        _, call, *raises = node.losses[list(choices), index]
        is_tempting = raises and (equity >= _CATCHER_BELOW or raises[0] < call)
        return "raising" if is_wager or is_tempting else None
    if equity < _BLUFF_BELOW:
        is_bluff = when_met <= _UNPAID or node.deal.has_cards_to_come  # or a semi-bluff
        return "bluffing" if is_bluff or not is_wager else None
    if equity < _THIN_FROM or (is_wager and when_met < _PAID):
        return None
    if equity < _THIN_BELOW and not (has_wrong_size and when_met > 2 / 3):
        return "thin value"
    return "value sizing" if has_wrong_size else None


def _blockers_decide(node: Node, index: int, right: int, choices: Sequence[int]) -> bool:
    real, without = node.losses[:, index], node.losses_without_blockers[:, index]
    rival = min((at for at in choices if at != right), key=real.__getitem__)
    return bool(without[rival] - without[right] <= _WITHOUT_BLOCKERS * real[rival])
