from conquest.engine.narration.review import TurnSummary, build_review
from conquest.engine.narration.stories import Story, get_lead, limit_per_group, select_by_weight


def create_stories(*weights):
    return [Story.from_sentence(["Story {index}."], {"index": index}, weight) for index, weight in enumerate(weights)]


def test_selection_keeps_the_original_order_and_prefers_the_earlier_of_a_tie():
    stories = create_stories(2, 1, 9, 2, 9)
    assert [story.facts["index"] for story in select_by_weight(stories, 3)] == [0, 2, 4]
    assert select_by_weight(stories, None) == stories
    assert get_lead(stories) is stories[2]


def test_a_group_is_limited_to_its_first_items():
    assert limit_per_group(["a1", "b1", "a2", "a3", "b2"], 2, lambda item: item[0]) == ["a1", "b1", "a2", "b2"]


def test_a_review_lists_every_headline_and_only_candidates_as_turning_points():
    summaries = [
        TurnSummary(turn, f"Turn {turn}", weight, (lambda index: (str(index),)) if is_candidate else None)
        for turn, weight, is_candidate in [(1, 5, True), (2, 99, False), (3, 1, True), (4, 7, True)]
    ]
    review = build_review(
        headline="",
        paragraphs=[(), ("Text",)],
        summaries=summaries,
        max_turning_points=2,
        picture=None,
        standings=[],
        explain_score=str,
    )
    assert [(point.turn, point.text) for point in review.turning_points] == [(1, ("0",)), (4, ("1",))]
    assert (list(review.headlines), review.paragraphs) == ([1, 2, 3, 4], [("Text",)])
