from conquest.engine.tiebreaks import find_tiebreak


def test_a_tiebreak_is_named_only_where_it_decided_a_place():
    sort_keys = [(20, 1, 1), (15, 6, 40), (15, 5, 90), (15, 5, 70), (15, 5, 70), (9, 4, 0)]
    named = [find_tiebreak(sort_key, sort_keys, {1: "provinces", 2: "coin"}) for sort_key in sort_keys]
    assert named == [None, None, "provinces", "coin", "coin", None]
