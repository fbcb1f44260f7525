"""The import hook that follows the tables in this folder."""

import functools
import inspect
import pkgutil
import sys
import tomllib
from collections.abc import Callable, Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import Any

_TABLES = [tomllib.loads(f.read_text("utf-8")) for f in Path(__file__).parent.glob("*.toml")]


def _table(name: str) -> dict[str, Any]:
    return {old: new for tables in _TABLES for old, new in tables.get(name, {}).items()}


MODULES, NAMES, ARGUMENTS = _table("modules"), _table("names"), _table("arguments")
_WITH_OLD_NAMES = {name.partition(":")[0] for name in NAMES}


class _Finder(MetaPathFinder):
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in MODULES and name not in _WITH_OLD_NAMES:
            return None
        spec = PathFinder.find_spec(name, path)
        if spec and spec.origin:
            spec.loader = _LoaderWithOldNames(name, spec.origin)
            return spec
        return ModuleSpec(name, _MovedModule()) if name in MODULES else None


class _MovedModule(Loader):
    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = _successor(module.__name__)


class _LoaderWithOldNames(SourceFileLoader):
    """For a module that has lost a name, or a package that stands where a module stood."""

    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        vars(module)["__getattr__"] = functools.partial(_old_name, module)
        for old, new in NAMES.items():
            home, _, name = old.partition(":")
            if home == module.__name__ and "." in name:
                class_name, _, member = name.partition(".")
                setattr(vars(module)[class_name], member, _OldMember(new))


class _OldMember:
    """A method, property or constant that a class has lost. It is imported when first used."""

    def __init__(self, target: str) -> None:
        self._target = target

    def __get__(self, instance: object, owner: type) -> Any:
        member = pkgutil.resolve_name(self._target)
        return member.__get__(instance, owner) if hasattr(member, "__get__") else member


def _old_name(module: ModuleType, name: str) -> Any:
    if target := NAMES.get(f"{module.__name__}:{name}"):
        return pkgutil.resolve_name(target)
    # `from package import module` asks for an attribute first, and must be told that there is none.
    is_submodule = any(found.name == name for found in pkgutil.iter_modules(_path_of(module)))
    if module.__name__ in MODULES and not name.startswith("__") and not is_submodule:
        return getattr(_successor(module.__name__), name)
    raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")


def _path_of(module: ModuleType) -> list[str]:
    return list(vars(module).get("__path__", []))


@functools.cache
def _successor(old: str) -> ModuleType:
    """The module's new self, which from now on also takes its old argument names."""
    module = import_module(MODULES[old])
    if renamed := ARGUMENTS.get(old.rpartition(".")[0]):
        left = (new for name, new in NAMES.items() if name.startswith(f"{module.__name__}:"))
        for home in {module.__name__, *(name.partition(":")[0] for name in left)}:
            _accept_old_arguments(import_module(home), renamed)
    return module


def _accept_old_arguments(module: ModuleType, renamed: dict[str, str]) -> None:
    classes = [value for value in vars(module).values() if inspect.isclass(value)]
    for owner in (module, *(c for c in classes if c.__module__ == module.__name__)):
        for name, function in list(vars(owner).items()):
            if inspect.isfunction(function) and function.__module__ == module.__name__:
                setattr(owner, name, _taking(renamed, function))


def _taking(renamed: dict[str, str], function: Callable[..., Any]) -> Callable[..., Any]:
    signature = inspect.signature(function)
    old_names = {new: old for old, new in renamed.items() if new in signature.parameters}
    if not old_names:
        return function

    def translated(keywords: dict[str, Any]) -> dict[str, Any]:
        return {renamed.get(name, name): value for name, value in keywords.items()}

    def call(*arguments: Any, **keywords: Any) -> Any:
        return function(*arguments, **translated(keywords))

    async def call_async(*arguments: Any, **keywords: Any) -> Any:
        return await call(*arguments, **keywords)

    wrapper: Any = call_async if inspect.iscoroutinefunction(function) else call
    parameters = [p.replace(name=old_names.get(n, n)) for n, p in signature.parameters.items()]
    wrapper.__signature__ = signature.replace(parameters=parameters)
    return functools.wraps(function)(wrapper)


sys.meta_path.insert(0, _Finder())
