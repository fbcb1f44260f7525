"""Search beside a baseline, and with each part off: `python -m benchmarks.retrieval [SET]`."""

import asyncio
import sys
from collections import defaultdict
from unittest.mock import patch

from benchmarks.retrieval_baseline import Baseline
from benchmarks.retrieval_cache import remembered_models
from benchmarks.retrieval_embedder import MiniLm
from benchmarks.retrieval_fit import weighted
from benchmarks.retrieval_sets import KOREAN_SETS, SETS, hits, open_set, quote_figures
from core.evaluation.search_scores import Outcome, accuracy
from core.search import naming
from core.search.weights import FITTED, RERANKER


def switches(search):
    """The product has no settings for most of these."""
    return {
        "the reranker": patch.object(search, "_reranking", None),
        "local vectors": patch.object(search, "_local", None),
        "document names": patch.object(naming.DocumentNames, "_mentioned", lambda *_: {}),
        "the `figures` signal": weighted(FITTED | {"figures": 0}, RERANKER),
    }


async def baseline_figures(found, search):
    baseline = Baseline(found.pdfs, search._reranking.model)
    return accuracy(
        [
            Outcome(q, await baseline.find(q.question, {e.document for e in editions}), 0)
            for q, editions in await found.asked(answerable=True)
        ]
    )


async def measure(name):
    async with open_set(name) as found:
        await found.read_pdfs()
        async with found.search() as search:
            rows = {
                "Baseline": hits(await baseline_figures(found, search)),
                "Ours": hits(await found.score(search)),
            }
            for part, switch in switches(search).items():
                with switch:
                    rows[f"Without {part}"] = hits(await found.score(search))
            if any(question.evidence for question in found.questions):
                figures = await quote_figures(search, await found.asked())
                rows |= {f"Quotes: {what}": f"{share:.2f}" for what, share in figures.items()}
        if name in KOREAN_SETS:
            async with MiniLm(found.settings).served() as hosted, found.search(**hosted) as search:
                rows["With a weak hosted embedder too"] = hits(await found.score(search))
        return rows


async def main(names):
    table = defaultdict(dict)
    for name in names:
        for row, figure in (await measure(name)).items():
            table[row][name] = figure
    print(f"| | {' | '.join(names)} |\n|---|{'---|' * len(names)}")
    for row, figures in table.items():
        print(f"| {row} | {' | '.join(figures.get(name, '') for name in names)} |")


if __name__ == "__main__":
    with remembered_models():
        asyncio.run(main(sys.argv[1:] or SETS))
