"""The local model that judges whether a claim follows from a text."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from infra.models.local_models import LocalModel

if TYPE_CHECKING:
    from infra.models.entailment_session import EntailmentSession


class EntailmentModel(LocalModel["EntailmentSession"]):
    kind = "claim model"
    converter = "infra.models.deberta_converter:convert"
    revisions: ClassVar = {
        "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7": (
            "b5113eb38ab63efdd7f280f8c144ea8b13f978ce"
        )
    }

    async def chances(self, premise: str, claim: str) -> dict[str, float]:
        """The probabilities of "entailment" and of the model's other labels."""
        assert self.session
        return await self._run(self.session.chances, premise, claim)

    async def likeness(self, claim: str, texts: Sequence[str]) -> list[float]:
        assert self.session
        return await self._run(self.session.likeness, claim, texts)

    def _open(self, folder: Path) -> "EntailmentSession":
        from infra.models.entailment_session import EntailmentSession

        return EntailmentSession(folder)
