"""Blocks made side by side."""

import threading

import pytest

from draftcast.errors import PluginError
from draftcast.modelling.hosting.batches import Batch
from draftcast.plugin import Draft, Measures

DRAFT = Draft("Both at once")


def meeting(name, barrier, releases_gil):
    """A family that gets on only while another is running."""

    def measure(self, draft):
        barrier.wait()
        return {"on the main thread": threading.current_thread() is threading.main_thread()}

    return type(name, (Measures,), {"name": name, "releases_gil": releases_gil, "measure": measure})()


def test_the_other_families_run_beside_one_that_releases_the_gil():
    barrier, batch = threading.Barrier(2, timeout=10), Batch([DRAFT])
    families = meeting("plain", barrier, False), meeting("slow", barrier, True)
    batch.make_side_by_side(families)
    barrier.abort()  # so that making a block again would fail
    assert [batch.block(family).values.item() for family in families] == [0, 1]


def test_a_failure_on_the_second_thread_is_blamed_on_its_family():
    barrier = threading.Barrier(2)
    barrier.abort()
    with pytest.raises(PluginError) as failure:
        Batch([DRAFT]).make_side_by_side([meeting("plain", barrier, False)])
    assert failure.value.plugin == "plain"
