"""Labelled claims with what they cite. Each set has a half for tuning and a half for reporting."""

import json
import unicodedata
from dataclasses import dataclass
from pathlib import Path

import yaml

from infra.children import ChildProcesses
from infra.settings import Settings
from ingestion.reading.reader import PdfReader
from tests.claims.sources import cite


@dataclass
class Case:
    source: int
    """Claims about one source stay in one half."""
    claim: str
    passages: list
    kind: str
    """"true", or the kind of mistake."""

    @property
    def half(self):
        return "reporting" if self.source % 2 else "tuning"


def own_cases():
    for language in ("en", "ko"):
        text = Path(__file__).with_name(f"claims_{language}.yaml").read_text(encoding="utf-8")
        for number, source in enumerate(yaml.safe_load(text)):
            passages = cite(source["page"], *source.get("quote", ()))
            yield from (Case(number, claim, passages, "true") for claim in source["right"])
            yield from (Case(number, c, passages, kind) for kind, c in source["wrong"].items())


def klue_cases(data):
    premises = {}
    for line in _lines(data / "claims" / "klue-nli.jsonl"):
        number = premises.setdefault(line["premise"], len(premises))
        kind = "true" if line["label"] == "entailment" else line["label"]
        yield Case(number, line["claim"], cite(line["premise"]), kind)


def mydata_cases(data, pages):
    for number, line in enumerate(_lines(data / "claims" / "mydata.jsonl")):
        page = pages[line["document"]][line["page"] - 1]
        passages = cite(page, line["quote"], document=line["document"])
        yield Case(number, line["true"], passages, "true")
        yield Case(number, line["false"], passages, line["kind"])


async def mydata_pages(data):
    async with ChildProcesses(2) as children:
        reader = PdfReader(Settings(), children)
        return {
            unicodedata.normalize("NFC", path.name): (
                await reader.read(path.read_bytes(), pictures=False)
            ).pages
            for path in (data / "mydata" / "pdfs").glob("*.pdf")
        }


def _lines(path):
    return map(json.loads, path.read_text(encoding="utf-8").splitlines())
