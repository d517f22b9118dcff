"""Breadth-first search over any hashable node type."""

from collections.abc import Callable, Iterable
from typing import TypeVar

Node = TypeVar("Node")


def compute_distances(starts: Iterable[Node], get_neighbors: Callable[[Node], Iterable[Node]]) -> dict[Node, int]:
    """Returns the edge count from the nearest of `starts` to each reachable node, nearest first."""
    distance_by_node = dict.fromkeys(starts, 0)
    queue = list(distance_by_node)
    for node in queue:
        for neighbor in get_neighbors(node):
            if neighbor not in distance_by_node:
                distance_by_node[neighbor] = distance_by_node[node] + 1
                queue.append(neighbor)
    return distance_by_node
