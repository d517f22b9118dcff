"""A type's stored names, types and defaults as indented text, without class names, module paths or docstrings."""

import json
from textwrap import indent

from pydantic.json_schema import GenerateJsonSchema

from conquest.store.models.war import WAR_LAYOUT, War

WAR_PART_NAMES = {part for part, _ in WAR_LAYOUT.part_fields.values()}


class SchemaGenerator(GenerateJsonSchema):
    def get_default_value(self, schema):
        return schema["default_factory"]() if "default_factory" in schema else super().get_default_value(schema)

    def model_schema(self, schema):
        json_schema = super().model_schema(schema)
        if schema["cls"] is War:
            nested = {
                name: self.resolve_ref_schema(child)["properties"] if name in WAR_PART_NAMES else child
                for name, child in json_schema["properties"].items()
            }
            json_schema["properties"] = WAR_LAYOUT.flatten_fields(nested)
        return json_schema


def format_type(adapter):
    schema = adapter.json_schema(mode="serialization", by_alias=True, schema_generator=SchemaGenerator)
    return format_node(schema, schema.get("$defs", {}), ())


def format_block(opening, lines, closing):
    return "\n".join([opening, *(indent(line, "  ") for line in lines), closing]) if lines else opening + closing


def format_node(node, definitions, ancestor_refs):  # noqa: C901  One case for each kind of JSON Schema node.
    def format_child(child):
        return format_node(child, definitions, ancestor_refs)

    def format_property(name, child):
        default = f" = {json.dumps(child['default'], sort_keys=True)}" if "default" in child else ""
        return f"{name}: {format_child(child)}{default}"

    match node:
        case {"$ref": ref} if ref in ancestor_refs:
            return "recursive"
        case {"$ref": ref}:
            return format_node(definitions[ref.rpartition("/")[2]], definitions, (*ancestor_refs, ref))
        case {"const": value}:
            return json.dumps(value)
        case {"enum": values}:
            return " | ".join(sorted(map(json.dumps, values)))
        case {"anyOf": members} | {"oneOf": members}:
            return " | ".join(sorted(map(format_child, members)))
        case {"properties": properties}:
            return format_block("{", [format_property(*pair) for pair in sorted(properties.items())], "}")
        case {"type": "object"}:
            [value] = node.get("patternProperties", {}).values() or [node.get("additionalProperties")]
            key = format_child({"type": "string"} | node.get("propertyNames", {}))
            return f"map[{key}, {format_child(value)}]"
        case {"prefixItems": elements}:
            return f"tuple[{', '.join(map(format_child, elements))}]"
        case {"type": "array"}:
            return f"list[{format_child(node.get('items'))}]"
        case {"type": name}:
            return name
    return "any"
