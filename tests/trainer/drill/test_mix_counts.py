import pytest


def grades(events):
    return [each for each in events if each["event"] == "grade"]


def test_a_mix_is_counted_through_the_drill_and_the_summary_says_it_is_off(akq_json, akq):
    arguments = ("play", "clairvoyance", "--only", "Q", "--hands", 6)
    events = akq_json(*arguments, typed="x\n" * 6)
    mix = grades(events)[-1]["mix"]
    assert (mix["action"], mix["times"], mix["of"]) == ("b50", 0, 6)
    assert mix["aim"] == pytest.approx(1 / 3)
    assert "You have bluffed 0 of 6; aim for 1 in 3." in events[-1]["off_mixes"][0]
    assert "your mixes are off" in akq(*arguments, "--plain", typed="x\n" * 6).stdout
    assert not akq_json(*arguments, typed="x\nb\nx\n" * 2)[-1]["off_mixes"]


def test_there_is_no_mix_for_a_pure_hand_or_against_a_flaw(akq_json):
    for extra in (["--only", "A"], ["--only", "Q", "--villain", "nit"]):
        events = akq_json("play", "clairvoyance", "--hands", 1, *extra, typed="b\n")
        assert grades(events)[0]["mix"] is None


def test_a_review_names_its_villain_and_lists_like_mistakes_once(akq, akq_json, context):
    played = ("play", "clairvoyance", "--only", "Q", "--villain", "nit", "--hands", 3, "--plain")
    assert "And 2 more like it." in akq(*played, typed="x\n" * 3).stdout
    assert "against nit, which folds too much" in akq("review", "--plain").stdout
    assert akq_json("review")[0]["villain"] == "nit"
    assert [each.times for each in context.store.mistakes(by_kind=True)] == [3]


def test_a_review_gives_the_sharks_read_as_it_was(akq):
    played = ("play", "clairvoyance", "--seat", "ip", "--villain", "shark", "--seed", 1, "--plain")
    akq(*played, "--hands", 40, typed="b\n" * 40)
    assert "were bluffs" in akq("review", "--plain").stdout


def test_a_mystery_is_not_named_while_it_is_secret(akq_json):
    first = akq_json("play", "exploit", "--seat", "oop")[0]
    assert (first["villain"], first["strength"]) == ("mystery", None)
