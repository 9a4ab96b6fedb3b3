import pytest

pytestmark = pytest.mark.slow


async def test_a_hand_is_played_across_its_streets(launch):
    async with launch("turn-draw", seat="oop", line="x b50", only="JhTh", hands=1) as player:
        assert "flush draw" in player.sees
        await player.press("c")
        assert "15 outs" in player.sees and "space next card" in player.sees
        await player.press("space")
        assert "River" in player.sees and "Your turn" in player.sees
        await player.press("x", "space")
        assert "summary" in player.sees


async def test_a_size_typed_on_the_turn_waits_for_no_plot(launch):
    async with launch("turn-draw", hands=1) as player:
        await player.press("8", "0", "enter")
        assert "bet 80%" in player.sees and "pricing" not in player.sees


async def test_the_explorer_has_the_player_pick_the_river(launch):
    async with launch() as player:
        await player.pick("turn-draw")
        await player.press("e", "tab", "enter")
        assert "Pick the river" in player.sees and "OOP's share of the pot" in player.sees
        await player.press("down")
        card = player.app.screen._picked
        await player.press("enter")
        assert player.app.screen._explorer.state.key == f"x x {card}"
