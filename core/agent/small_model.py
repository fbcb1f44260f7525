"""Answering with a small model, which can read a passage but can neither cite nor choose tools.

Code searches, the model says in a sentence what the passages answer, and code finds and checks
that sentence's quotation as strictly as any other.
"""

from collections.abc import Sequence
from dataclasses import replace

from langchain_core.language_models import BaseChatModel

from core.agent.model_replies import rejection_of, reply_to
from core.agent.prompts import Prompts
from core.answers.answer import Answer, Passage, Question, Step
from core.answers.answerer import Writer
from core.answers.draft_check import Checked, DraftChecker, rejected
from core.answers.evidence import Sources
from core.answers.support.finding import Likeness, pieces_of
from core.answers.support.rows import row_of
from core.search.search import Search
from infra.metrics import Metrics
from infra.models.model_size import ModelSize

# A small model that has begun to repeat itself does not stop.
MAX_OUTPUT_TOKENS = 200


class SmallModelWriter:
    def __init__(
        self,
        *,
        agent: Writer,
        size: ModelSize,
        model: BaseChatModel,
        search: Search,
        drafts: DraftChecker,
        prompts: Prompts,
        metrics: Metrics,
        has_plugins: bool,
    ) -> None:
        """`agent` answers if the model is not small after all, or if a plugin may be needed."""
        self._agent = agent
        self._size = size
        self._model = model.bind(max_tokens=MAX_OUTPUT_TOKENS, temperature=0)
        self._search = search
        self._drafts = drafts
        self._prompts = prompts
        self._metrics = metrics
        self._has_plugins = has_plugins

    async def answer(self, question: Question) -> Answer:
        if question.confirmed or not await self._size.is_small():
            return await self._agent.answer(question)
        question.report(Step("search", question.text))
        with self._metrics.seconds.labels("search").time():
            quotes = await self._search.quote(question.text, question.editions, question.earlier)
        if not (quotes.confident and quotes.passages):
            if self._has_plugins and question.plugins_allowed:
                return await self._agent.answer(question)
            # A small model would make an answer out of any passage at all.
            return Answer(
                "quote", "", tuple(quotes.passages), declined=True, notices=quotes.missing
            )
        answer = await self._write(question, quotes.passages)
        return replace(answer, notices=(*quotes.missing, *answer.notices))

    async def _write(self, question: Question, passages: Sequence[Passage]) -> Answer:
        """It cannot act on being told its faults, so its repair is a try with less to read."""
        nearest = _nearest_pieces(question.text, passages)
        checked = await self._try(question, passages, nearest)
        if nearest and not checked.answer.grounded:
            question.report(Step("repair"))
            checked = await self._try(question, nearest, nearest)
        return checked.answer

    async def _try(
        self, question: Question, passages: Sequence[Passage], nearest: Sequence[Passage]
    ) -> Checked:
        text = "\n\n".join(map(_in_plain_words, passages))
        prompt = self._prompts(f"small_{question.language}", passages=text, question=question.text)
        with self._metrics.seconds.labels("model").time():
            reply = await reply_to(self._model.ainvoke(prompt))
        sources = Sources(question, passages)
        checked = rejection_of(reply) or await self._drafts.check(reply.text, sources)
        if checked.failed or _is_to_the_point(checked.answer, nearest):
            return checked
        return rejected([])


def _in_plain_words(passage: Passage) -> str:
    """Without JSON or ids, and with each cell of a row beside the name of its column."""
    lines = list(passage.blocks[0].section[-1:])
    for offset, block in passage.page.blocks_in(passage.start, passage.end):
        text = block.text[max(passage.start - offset, 0) : passage.end - offset]
        if block.kind != "row":
            lines.append(text)
        elif block.text != block.table_header and (row := row_of(block, text, passage.page)):
            lines.append(row.in_words)
    return "\n".join(dict.fromkeys(lines))


# A sentence or row with this share of what the best one has of the question is as likely to answer.
NEARLY_AS_LIKE = 0.8


def _nearest_pieces(question: str, passages: Sequence[Passage]) -> list[Passage]:
    """The sentences and rows that are most like the question. None if it shares no word."""
    pieces = pieces_of(passages)
    shares = Likeness(question, pieces).shares()
    enough = NEARLY_AS_LIKE * max(shares, default=0)
    return [piece for piece, share in zip(pieces, shares, strict=True) if share >= enough > 0]


def _is_to_the_point(answer: Answer, nearest: Sequence[Passage]) -> bool:
    """A small model often repeats a true sentence that answers some other question."""
    if not any(claim.supported for claim in answer.claims):
        return False
    return not nearest or any(
        cited.page is piece.page and cited.start < piece.end and piece.start < cited.end
        for cited in answer.passages
        for piece in nearest
    )
