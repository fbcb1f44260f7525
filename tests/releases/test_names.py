"""Every public name of the released code can still be imported, and called as it was."""

import inspect
import json
import subprocess
import sys
from importlib import import_module
from pathlib import Path

RELEASED = json.loads(Path(__file__).with_name("names.json").read_text())


def faults_of(owner, name, parameters):
    annotations = (vars(base).get("__annotations__", {}) for base in getattr(owner, "__mro__", ()))
    if any(name in fields for fields in annotations):
        return
    if not hasattr(owner, name):
        yield "is gone"
        return
    function = inspect.getattr_static(owner, name, None) or getattr(owner, name)
    function = getattr(function, "__func__", function)
    if parameters is None or not inspect.isfunction(function):
        return
    signature = inspect.signature(function)
    words = parameters.split()
    plain = [word.rstrip("=") for word in words if not word.startswith("*")]
    if list(signature.parameters)[: len(plain)] != plain:
        yield f"took ({parameters}), and now takes {signature}"
    for given in (words, [word for word in words if not word.endswith("=")]):
        named = {word.strip("*="): None for word in given if word.startswith("*")}
        try:
            signature.bind(*(word for word in given if not word.startswith("*")), **named)
        except TypeError as error:
            yield str(error)


def faults():
    for module_name, names in RELEASED.items():
        module = import_module(module_name)
        for name, parameters in names.items():
            class_name, _, member = name.rpartition(".")
            owner = getattr(module, class_name, None) if class_name else module
            for fault in faults_of(owner, member, parameters) if owner else ():
                yield f"{module_name}:{name} {fault}"


def test_released_names_and_arguments_still_work():
    # In a process of its own, so that no other test can come to lean on an alias.
    result = subprocess.run([sys.executable, __file__], capture_output=True, text=True, check=False)
    assert (result.returncode, result.stdout) == (0, ""), result.stderr


if __name__ == "__main__":
    for line in faults():
        print(line)
