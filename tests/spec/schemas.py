"""The specification's JSON Schemas, ready to validate with."""

import json
from functools import cache

from jsonschema import Draft202012Validator

from scout_rules.clauses.text import SPEC


@cache
def schema(name):
    return Draft202012Validator(json.loads((SPEC / f"schemas/{name}.json").read_text("utf-8")))
