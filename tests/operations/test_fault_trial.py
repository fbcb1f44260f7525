"""A short, seeded run of the fault trial."""

from benchmarks import faults


async def test_every_question_gets_one_answer_in_order_whatever_fails():
    counts = await faults.trial(threads=10, turns=4, kills=2, missed=0, platform_hang=1)
    assert {name: counts[name] for name in faults.FAULTS} == dict.fromkeys(faults.FAULTS, 0)
    assert counts["turns run again"] > 0
