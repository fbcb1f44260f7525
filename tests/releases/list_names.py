"""Lists a checkout's public Python names, for `names.json`. Run it in a release's folder.

Each entry is `module:name` or `module:Class.member`, with its parameters if it is a function.
A parameter that may be left out ends in `=`, and one that must be named begins with `*`.
"""

import ast
import json
from pathlib import Path


def parameters(function):
    arguments = function.args
    plain = [argument.arg for argument in (*arguments.posonlyargs, *arguments.args)]
    first_optional = len(plain) - len(arguments.defaults)
    named = zip(arguments.kwonlyargs, arguments.kw_defaults, strict=True)
    return [
        *(name + "=" * (index >= first_optional) for index, name in enumerate(plain)),
        *(f"*{argument.arg}" + "=" * (default is not None) for argument, default in named),
    ]


def names_in(body, prefix=""):
    for node in body:
        name, detail = "_", None
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            name, detail = node.name, " ".join(parameters(node))
        elif isinstance(node, ast.ClassDef):
            name = node.name
        elif isinstance(node, ast.Assign):
            name = getattr(node.targets[0], "id", "_")
        elif isinstance(node, ast.AnnAssign):
            name = node.target.id
        if name == "__init__" or not name.startswith("_"):
            yield prefix + name, detail
            if isinstance(node, ast.ClassDef):
                yield from names_in(node.body, f"{name}.")


if __name__ == "__main__":
    found = {
        ".".join(file.with_suffix("").parts): dict(names_in(ast.parse(file.read_bytes()).body))
        for package in ("bots", "core", "infra", "ingestion")
        for file in sorted(Path(package).rglob("[a-z]*.py"))
    }
    print("{\n" + ",\n".join(f'"{m}": {json.dumps(names)}' for m, names in found.items()) + "\n}")
