"""Rules in other styles of drafting, saved as people save them."""

import pytest

from bots.api import open_mydata_bot
from tests.formats.samples import hwp_files, saved, word
from tests.pdfs import make_pdf
from tests.provisions.other_rules import DECREE, EU, NOTICE, UK
from tests.readings import publish

# A question, the provision that it is answered with, and what comes with that.
KOREAN = {
    "감독규정 제2-2조제1항제2호나목": (
        "제2-2조 제1항 제2호 나목",
        ["제2-2조 제1항", "제2-2조 제1항 제2호", "제2-3조"],
    ),
    "주차장업 감독규정 제2-1조 제1항": ("제2-1조 제1항", ["제2조 제1항", "별표 1"]),
    "제2-1조 ② 보여줘": ("제2-1조 제2항", ["별지 1"]),
    "제2-1조의2": ("제2-1조의2", ["제2-1조 제2항"]),
    "제3-1조": ("제3-1조", ["제2-1조", "제2-2조", "제2-3조"]),
    "주차장업법 시행령 제2조 제1항": ("제2조 제1항", ["제2-1조 제1항"]),
    "별표 2 제2호": ("별표 2 제2호", []),
    "주차장업 감독규정 부칙 제2조": ("부칙 제2조", []),
}
ENGLISH = {
    "Article 3(1), point (b)": ("Article 3(1)(b)", ["Article 3(1)", "Article 4(2)"]),
    "Art. 3(2) of Regulation (EU) 2019/4321": ("Article 3(2)", ["Article 3(1)(a)", "Annex I"]),
    "paragraph 1 of Article 1 of the Cable Ferry Regulation": ("Article 1(1)", ["Article 1(2)"]),
    "Article 4a": ("Article 4a", ["Chapter I"]),
    "point 2 of Annex II": ("Annex II §2", []),
    "regulation 3(1) of the Cable Ferries (Enforcement) Regulations 2021": (
        "§3(1)",
        ["§3(3)", "Article 3(1)", "§2 “the EU Regulation”"],
    ),
    "reg. 4(2) of SI.pdf": ("§4(2)", ["Schedule §2"]),
}


@pytest.fixture
async def bot(settings):
    async with open_mydata_bot(settings) as opened:
        yield opened


async def add(bot, path, text):
    if path.suffix == ".hwp":
        path.write_bytes((await hwp_files(text))["hwp"])
    elif path.suffix == ".pdf":
        path.write_bytes(make_pdf([text]))
    else:
        path.write_bytes(saved(word(*text.splitlines())))
    await bot.add(path)


def labels_of(related):
    """Without the rest of a provision that a page break cuts."""
    labels = []
    for each in related:
        if not (
            labels and each["relation"] != "lead_in" and each["provision"].startswith(labels[-1])
        ):
            labels.append(each["provision"])
    return labels


async def answers_to(bot, questions):
    answers = {question: await bot.ask(question) for question in questions}
    return {
        question: (
            answer["grounded"] and answer["citations"][0]["provision"],
            labels_of(answer["related"]),
        )
        for question, answer in answers.items()
    }


@pytest.mark.parametrize("suffix", ["hwp", "docx", "pdf"])
async def test_a_regulators_notice(bot, publisher, tmp_path, suffix):
    await publish(publisher, "영.pdf", [DECREE])
    await add(bot, tmp_path / f"감독규정.{suffix}", NOTICE)
    assert await answers_to(bot, KOREAN) == KOREAN


@pytest.mark.parametrize("suffix", ["docx", "pdf"])
async def test_european_and_british_regulations(bot, tmp_path, suffix):
    await add(bot, tmp_path / f"CELEX_32019R4321.{suffix}", EU)
    await add(bot, tmp_path / f"SI.{suffix}", UK)
    assert await answers_to(bot, ENGLISH) == ENGLISH
    answer = await bot.ask("regulation 4(3) of SI")
    assert (answer["related"], "Harbours Act 1995 §1" in answer["body"]) == ([], True)


async def test_a_term_is_looked_up_in_the_glossary_that_the_asker_may_see(bot, publisher):
    rules = "1.1 Terms are in the Glossary.\n1.2 A Warden locks the gate.\n1.3 End."
    glossary = "Glossary\nWarden | The person who is in charge of a site."
    await publish(publisher, "gates.pdf", [rules])
    await publish(publisher, "hidden.pdf", [glossary], collection="legal")
    assert not (await bot.ask("Rule 1.2"))["related"]

    await publish(publisher, "terms.pdf", [glossary])
    [related] = (await bot.ask("Rule 1.2"))["related"]
    assert (related["document"], related["relation"]) == ("terms.pdf", "definition")

    await publish(publisher, "play.pdf", ["7.1 Cast\n7.2 A Warden enters.\n7.3 Exit."])
    assert not (await bot.ask("Rule 7.2"))["related"]
