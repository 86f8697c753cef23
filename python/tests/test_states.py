from itertools import islice

import pytest

import breadth


def onwards(n):
    return [n + 1, 2 * n]


def test_a_goal_is_a_state_or_a_predicate():
    assert breadth.find_path(1, onwards, 10) == [1, 2, 4, 5, 10]
    assert breadth.find_path(1, onwards, lambda n: n > 6) == [1, 2, 4, 8]
    assert breadth.find_path("a", lambda _: iter("ab"), "c") is None
    assert breadth.find_path(1, onwards, 10, max_depth=3) is None
    with pytest.raises(breadth.LimitError):
        breadth.find_path(1, onwards, 0, max_states=1000)


def test_predecessors_search_from_both_ends():
    def back(n):
        return [n - 1] + [n // 2] * (n % 2 == 0)

    assert len(breadth.find_path(1, onwards, 2**30, predecessors=back, max_states=10**5)) == 31


def test_levels_are_lazy_and_end():
    assert list(islice(breadth.levels(1, onwards), 4)) == [[1], [2], [3, 4], [6, 5, 8]]
    assert list(breadth.levels(0, lambda n: [(n + 1) % 2])) == [[0], [1]]


@pytest.mark.parametrize(
    ("successors", "error"),
    [(lambda n: [n - 1 + 0 // n], ZeroDivisionError), (onwards, breadth.LimitError)],
)
def test_levels_do_not_look_finished_after_an_exception(successors, error):
    levels = breadth.levels(3, successors, max_states=100)
    with pytest.raises(error):
        list(levels)
    for _ in range(2):
        with pytest.raises(RuntimeError, match="an exception ended this search"):
            next(levels)


def test_finished_levels_stay_finished():
    levels = breadth.levels(0, lambda _: [])
    assert [list(levels), list(levels), list(levels)] == [[[0]], [], []]


def test_states_with_one_hash_stay_apart():
    assert hash(-1) == hash(-2)
    assert breadth.find_path(0, lambda n: [n - 1], -2) == [0, -1, -2]


def test_an_exception_in_a_callable_reaches_the_caller(capfd):
    class Touchy:
        def __hash__(self):
            return 0

        def __eq__(self, other):
            raise ArithmeticError

    with pytest.raises(ZeroDivisionError):
        breadth.find_path(3, lambda n: [n - 1 + 0 // n], 9)
    with pytest.raises(ArithmeticError):
        list(breadth.levels(Touchy(), lambda _: [Touchy()]))
    with pytest.raises(TypeError, match="unhashable"):
        breadth.find_path(0, lambda _: [[]], 1)
    assert capfd.readouterr().err == ""


def test_an_interruption_just_beyond_the_goal_is_not_lost():
    calls = []

    def successors(n):
        calls.append(n)
        if n == 5001:
            raise KeyboardInterrupt
        return [2 * n, 2 * n + 1]

    with pytest.raises(KeyboardInterrupt):
        breadth.find_path(1, successors, 10_000)
    assert calls[-2:] == [5000, 5001]
