"""Search beside the plain recipe, and with each stage off: `python -m benchmarks.retrieval [SET]`.

Prints the table in docs/search.md, but for the rows that benchmarks/scale.py adds.
"""

import asyncio
import sys
from collections import defaultdict
from contextlib import ExitStack
from unittest.mock import patch

from benchmarks.retrieval_recipe import MiniLm, PlainRecipe
from benchmarks.retrieval_sets import KOREAN_SETS, Stopwatch, beside, open_set, quote_figures
from core.evaluation.search_scores import DEPTH, Outcome, accuracy, evaluate_search, load_questions
from core.search import index, keywords, naming

SETS = (*KOREAN_SETS, "financebench")


def hits(figures):
    return f"{figures['hit@1']:.2f} / {figures['hit@5']:.2f}"


def switches(search):
    """The product has no settings for most of these."""
    off = patch.object
    no_models = [off(search, "_reranker", None), off(search, "_local", None)]
    keyword_stages = {
        "document names": off(naming.DocumentNames, "_matches", lambda *_: {}),
        "headings and row labels": off(index, "FIELD_WEIGHTS", {"text": 1}),
        "abbreviations": off(keywords, "_spelled_out", lambda *_: []),
    }
    return {
        "Ours without the reranker": no_models[:1],
        "Ours without local vectors": no_models[1:],
        "Keywords alone": no_models,
    } | {f"Keywords without {name}": [*no_models, stage] for name, stage in keyword_stages.items()}


def remember_verdicts(search, known, *, reuse=True):
    """Runs that are not timed need not rerank the same pairs again."""
    session = search._reranker.session

    def score(*pair):
        if not (reuse and pair in known):
            known[pair] = type(session).score(session, *pair)
        return known[pair]

    session.score = score


async def places(search, editions, question):
    results = await search.find([question.question], editions, DEPTH)
    return [(hit.passage.edition.document, hit.passage.page.number) for hit in results.hits]


async def race(search, editions, recipe, questions):
    """Question by question, so that other work on the machine slows both alike."""
    ours, theirs, our_keywords, their_keywords = (Stopwatch() for _ in range(4))
    our_outcomes, their_outcomes = [], []
    files, keyword_index = await search._indexer.include(editions), await search._indexer.index()
    for question in questions:
        with theirs.timing():
            their_outcomes.append(Outcome(question, recipe.find(question.question), 0))
        with their_keywords.timing():
            recipe.keyword_scores(question.question)
        with ours.timing():
            our_outcomes.append(Outcome(question, await places(search, editions, question), 0))
        with our_keywords.timing():
            names = naming.DocumentNames(files, keyword_index)
            keywords.match(keyword_index, names, question.question)
    return {
        "Plain recipe, hit@1 / hit@5": hits(accuracy(their_outcomes)),
        "**Ours**": f"**{hits(accuracy(our_outcomes))}**",
        "Median search, ours / recipe": beside(ours.wall, theirs.wall),
        "The same in processor time": beside(ours.processor, theirs.processor),
        "Keyword stage, ours / rank-bm25": beside(our_keywords.wall, their_keywords.wall),
    }


async def first_questions(search, editions, path):
    questions = load_questions(path)
    outcomes = [Outcome(q, await places(search, editions, q), 0) for q in questions]
    return f"{sum((o.rank or DEPTH) <= 3 for o in outcomes)} of {len(outcomes)}"


async def measure(name):
    async with open_set(name) as found:
        await found.read_pdfs()
        editions, questions = await found.editions(), found.answerable
        # Embedding financebench for the recipe would take most of an hour.
        embedder = MiniLm(found.settings) if name in KOREAN_SETS else None
        async with found.search() as search:
            recipe = PlainRecipe(found.pdfs, found.settings, embedder)
            remember_verdicts(search, verdicts := {}, reuse=False)
            rows = await race(search, editions, recipe, questions)
            remember_verdicts(search, verdicts)
            for row, patches in switches(search).items():
                with ExitStack() as stack:
                    for switch in patches:
                        stack.enter_context(switch)
                    rows[row] = hits(await evaluate_search(search, editions, questions))
            if (path := found.folder / "first-questions.jsonl").exists():
                rows["First questions in the top 3"] = await first_questions(search, editions, path)
                with patch.object(keywords, "subject_of", lambda _: ""):
                    rows["The same without definitions"] = await first_questions(
                        search, editions, path
                    )
            if any(question.evidence for question in questions):
                figures = await quote_figures(search, editions, found.questions)
                rows |= {f"Quotes: {what}": f"{share:.2f}" for what, share in figures.items()}
        if embedder:
            async with embedder.served() as hosted, found.search(**hosted) as search:
                remember_verdicts(search, verdicts)
                figures = await evaluate_search(search, editions, questions)
                assert not figures["missing"]
                rows["Ours with hosted vectors too"] = hits(figures)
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
    asyncio.run(main(sys.argv[1:] or SETS))
