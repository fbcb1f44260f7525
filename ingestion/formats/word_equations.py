"""Word's equations as text in their line. Printed in two storeys, ⅔ would be read as 23."""

from lxml import etree

from ingestion.formats.packages import Element
from ingestion.formats.word_xml import W, child
from ingestion.reading.characters import TO_LOWERED, TO_RAISED

M = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"


def flatten_equations(story: Element) -> None:
    for equation in story.findall(f".//{M}oMath"):
        text = _linear(equation)
        equation.clear()
        equation.tag = f"{W}r"
        child(equation, "t").text = text
    etree.strip_elements(story, f"{M}oMathParaPr")
    etree.strip_tags(story, f"{M}oMathPara")


def _linear(element: Element) -> str:
    def part(name: str) -> str:
        return "".join(map(_linear, element.iterfind(f"{M}{name}")))

    def sign(name: str, usual: str) -> str:
        found = element.find(f"*/{M}{name}")
        return usual if found is None else found.get(f"{M}val", usual)

    match etree.QName(element).localname:
        case "t":
            return element.text or ""
        case "f":
            return f"{_grouped(part('num'))}/{_grouped(part('den'))}"
        case "sup":
            return _shifted("".join(map(_linear, element)), TO_RAISED, "^")
        case "sub":
            return _shifted("".join(map(_linear, element)), TO_LOWERED, "_")
        case "rad":
            return f"{_shifted(part('deg'), TO_RAISED, '^')}√{_grouped(part('e'))}"
        case "nary":
            return f"{sign('chr', '∫')}{part('sub')}{part('sup')} {part('e')}"
        case "d":
            inner = sign("sepChr", "|").join(map(_linear, element.iterfind(f"{M}e")))
            return sign("begChr", "(") + inner + sign("endChr", ")")
        case "m" | "mr" | "eqArr" | "func" | "limLow" | "limUpp":
            return " ".join(filter(None, map(_linear, element)))
        case _:
            return "".join(map(_linear, element.iterchildren("*")))


def _grouped(text: str) -> str:
    return text if text.isalnum() else f"({text})"


def _shifted(text: str, forms: dict[int, int], sign: str) -> str:
    has_forms = all(ord(character) in forms for character in text)
    return text.translate(forms) if has_forms else sign + _grouped(text)
