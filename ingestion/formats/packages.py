"""The zip of XML parts that a docx, pptx, xlsx or HWPX file is, opened for editing."""

import io
import posixpath
import re
import zipfile
from collections.abc import Iterator
from typing import TypeAlias
from urllib.parse import unquote

from lxml import etree

from ingestion.formats.archives import MAX_UNPACKED_MB, read_entry
from ingestion.refusals import RefusedError

Element: TypeAlias = etree._Element


class Package:
    def __init__(self, content: bytes) -> None:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            entries = archive.infolist()
            if sum(entry.file_size for entry in entries) > MAX_UNPACKED_MB * 2**20:
                raise RefusedError("unpacks_too_large", MAX_UNPACKED_MB)
            self.parts = {entry.filename: read_entry(archive, entry) for entry in entries}
        self._trees: dict[str, Element] = {}

    def tree(self, name: str) -> Element:
        """Changes to it are saved. No entity is expanded, so it cannot name another file."""
        if name not in self._trees:
            parser = etree.XMLParser(resolve_entities=False, huge_tree=True)
            self._trees[name] = etree.fromstring(self.parts[name], parser)
            etree.strip_elements(self._trees[name], etree.Entity, with_tail=False)
        return self._trees[name]

    def trees(self, pattern: str) -> list[Element]:
        return [self.tree(name) for name in self.parts if re.fullmatch(pattern, name)]

    def links(self, name: str) -> Iterator[tuple[str, str, str]]:
        """The id, kind and name of each part that this one refers to."""
        folder, file = posixpath.split(name)
        for links in self.trees(re.escape(posixpath.join(folder, "_rels", f"{file}.rels"))):
            for link in links.iter("{*}Relationship"):
                target = posixpath.join("/", folder, unquote(link.get("Target", "")))
                kind = posixpath.basename(link.get("Type", ""))
                yield link.get("Id", ""), kind, posixpath.normpath(target).lstrip("/")

    def save(self) -> bytes:
        output = io.BytesIO()
        with zipfile.ZipFile(output, "w") as archive:
            for name, part in self.parts.items():
                if name in self._trees:
                    part = etree.tostring(self._trees[name], encoding="UTF-8", xml_declaration=True)
                archive.writestr(name, part)
        return output.getvalue()


def remove(element: Element) -> None:
    if (parent := element.getparent()) is not None:
        parent.remove(element)
