from conquest.core.identity_cache import cache_by_identity


def test_a_result_is_shared_only_for_the_same_subject_and_arguments():
    repeat_items = cache_by_identity(4)(lambda items, count: items * count)
    items = [1]
    result = repeat_items(items, 2)
    assert repeat_items(items, 2) is result
    assert repeat_items([1], 2) is not result
    assert repeat_items(items, 3) == [1, 1, 1]


def test_a_new_subject_never_gets_the_result_of_a_discarded_one():
    sum_items = cache_by_identity(2)(sum)
    assert [sum_items([number]) for number in range(100)] == list(range(100))
