"""An MCP tool's input schema, as a chat model accepts it.

OpenAI refuses the whole request for one schema that it dislikes, which would fail every turn.
Loosening a schema is safe, because the server checks the arguments itself.
"""

from typing import Any

from jsonschema import SchemaError
from jsonschema.validators import validator_for
from langchain_core.utils.json_schema import dereference_refs

from core.plugins.plugin import PluginError

_REFUSED_AT_TOP = ("oneOf", "anyOf", "allOf", "enum", "not")


def parameters_of(tool: str, schema: dict[str, Any]) -> dict[str, Any]:
    try:
        validator_for(schema).check_schema(schema)
        dereference_refs(schema)  # As LangChain will at every turn.
    except (SchemaError, LookupError, ValueError):
        raise PluginError(f"its tool {tool} has an invalid schema; leave it out of Tools") from None
    kept = {key: _with_items(value) for key, value in schema.items() if key not in _REFUSED_AT_TOP}
    return {"properties": {}, **kept, "type": "object"}


def _with_items(part: Any) -> Any:
    """Every array must say what it holds, if only "anything"."""
    if isinstance(part, list):
        return [_with_items(member) for member in part]
    if not isinstance(part, dict):
        return part
    kind = part.get("type")
    is_array = "array" in (kind if isinstance(kind, list) else [kind])
    return ({"items": {}} if is_array else {}) | {key: _with_items(part[key]) for key in part}
