import time
from threading import Barrier, Event, get_ident

import pytest
from hypothesis import given
from hypothesis import strategies as st

from entailgroup.arrays import even_slices
from entailgroup.parallel import Workers


def test_an_interruption_ends_the_job_beside_it():
    done = []

    def long_job(workers):
        done.extend(workers.map(time.sleep, [0.01] * 10_000, "Sleeping"))

    def interrupted(_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        Workers(2).together(long_job, interrupted)
    assert len(done) < 10_000


def test_the_slower_of_two_jobs_takes_over_the_freed_core():
    begun, both = Event(), Barrier(2, timeout=30)

    def slower(workers):
        def step(block):
            if block == 1:
                begun.set()
                assert workers.freed.wait(30)
            if block > 1:
                both.wait()  # It breaks unless two blocks run at once.
            return block, get_ident()

        return list(workers.map(step, range(4), "Stepping"))

    steps, cores = Workers(2).side_by_side(slower, lambda own: begun.wait(30) and own.count)
    blocks, threads = zip(*steps, strict=True)
    assert (blocks, cores) == ((0, 1, 2, 3), 1)
    assert threads[0] == threads[1] not in threads[2:]


@given(st.integers(0, 500), st.integers(2, 40))
def test_even_slices_cover_all_once_in_blocks_of_one_size(count, most):
    blocks = [range(count)[block] for block in even_slices(count, most)]
    sizes = [len(block) for block in blocks]
    assert [row for block in blocks for row in block] == list(range(count))
    assert max(sizes) <= min(most, min(sizes) + 1)
