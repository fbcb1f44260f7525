"""A short, seeded run of the fault trial."""

import pytest

from benchmarks import faults, full_disk


async def test_every_question_gets_one_answer_in_order_whatever_fails():
    counts = await faults.trial(threads=10, turns=4, kills=2, missed=0, platform_hang=1)
    assert {name: counts[name] for name in faults.FAULTS} == dict.fromkeys(faults.FAULTS, 0)
    assert counts["turns run again"] > 0


async def test_a_disk_that_is_full_to_the_last_byte_refuses_files_by_name_and_still_answers():
    try:
        counts = await full_disk.trial(questions=2)
    except full_disk.CannotMountError as error:
        pytest.skip(f"no small disk can be mounted: {error}")
    assert counts == dict.fromkeys(full_disk.FAULTS, 0)
