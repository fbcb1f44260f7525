"""The bot's own words, in Korean and English."""

import re
from dataclasses import dataclass
from importlib.resources import files

import yaml

from bots.conversation.messages import Language
from infra.errors import UserError
from ingestion.refusals import RefusedError

_HANGUL_WORD = re.compile(r"[가-힣ㄱ-ㅣ]+")
# Plain words only: identifiers and abbreviations stand in Korean sentences too.
_ENGLISH_WORD = re.compile(r"(?<![\w./-])[A-Za-z][a-z]+(?![\w/-]|\.\w)")


def language_of(text: str) -> Language | None:
    """None where the text does not tell, as with a bare identifier."""
    korean, english = len(_HANGUL_WORD.findall(text)), len(_ENGLISH_WORD.findall(text))
    # An English question may name a Korean term, but a Korean one ends in its verb.
    if korean and (korean >= english or not _ENGLISH_WORD.match(text.lstrip())):
        return "ko"
    if korean and _HANGUL_WORD.search(text.split()[-1]) and korean * 2 > english:
        return "ko"
    return "en" if english > 1 else None


@dataclass(frozen=True)
class Phrases:
    """Call it with a phrase's name and values. Values go in as they are: escape them first."""

    language: Language
    phrases: dict[str, dict[str, str]]

    def __call__(self, name: str, /, **values: object) -> str:
        return self.phrases[name][self.language].format(**values).strip()

    def reason(self, error: UserError) -> str:
        if isinstance(error, RefusedError) and self.language == "ko":
            return self(f"refused_{error.cause}", limit=error.limit)
        return str(error)


class Wording:
    def __init__(self, package: str = "bots.conversation") -> None:
        """Reads `wording.yaml` in `package`; adapters keep their own few phrases the same way."""
        self._phrases = yaml.safe_load(files(package).joinpath("wording.yaml").read_bytes())

    def of(self, language: Language) -> Phrases:
        return Phrases(language, self._phrases)
