"""Works out which part each property of a schema plays: the decision, its comment, a constant or a field to fill in."""

import re
from dataclasses import dataclass

from threadesk.adapters.a2a.forms.fields import FieldSpec, field_specs
from threadesk.adapters.a2a.forms.schema import simplified
from threadesk.adapters.runtime.jsontext import Json

APPROVES = re.compile(r"(is_?)?approv(e|ed|al)", re.IGNORECASE)
_AGREES = re.compile(r"(is_?)?(confirm(ed)?|accept(ed)?|allow(ed)?|authori[sz]ed?|proceed|ok)", re.IGNORECASE)
_REFUSES = re.compile(r"reject|deny|denied|decline|refuse|abort|cancel|veto", re.IGNORECASE)  # true would mean no
_COMMENTS = re.compile(r"comment|reason|feedback|note|remark", re.IGNORECASE)


@dataclass(frozen=True)
class Layout:
    """The part that each property plays."""

    schema: Json
    keyed: bool  # the value is an object of the fields, not the only field
    asked: dict[str, FieldSpec]
    fixed: Json  # constants, which nobody need type
    decision: FieldSpec | None = None
    comment: FieldSpec | None = None

    @property
    def only(self) -> FieldSpec | None:
        """The field, when a reply or a button can answer the whole request."""
        if self.decision or len(self.asked) != 1:
            return None
        [spec] = self.asked.values()
        return spec if spec.field.kind in ("text", "choice") else None


def layout_of(ref: Json) -> Layout:
    """Lays out the schema in a prompt's `ref`."""
    schema = simplified(ref["schema"])
    specs, keyed = field_specs(schema)
    fixed = {name: spec.schema["const"] for name, spec in specs.items() if spec.needed and "const" in spec.schema}
    if len(fixed) == len(specs):
        fixed = {}  # something must be left to ask
    asked = {name: spec for name, spec in specs.items() if name not in fixed}
    decision_name = _decision_name(asked, ref["by_person"])
    if decision_name is None:
        return Layout(schema, keyed, asked, fixed)
    decision = asked.pop(decision_name)
    comment = min(filter(_is_comment, asked.values()), key=lambda spec: spec.field.name, default=None)
    if comment and not comment.needed:
        del asked[comment.field.name]
    return Layout(schema, keyed, asked, fixed, decision, comment)


def _decision_name(specs: dict[str, FieldSpec], by_person: bool) -> str | None:
    """The boolean that decides the whole request, as opposed to a checkbox among other fields."""
    booleans = [name for name, spec in specs.items() if spec.needed and spec.field.kind == "boolean"]
    # An `approved` that is asked of a person counts even where the schema forgets to type it.
    untyped = [name for name, spec in specs.items() if spec.field.kind == "json" and "type" not in spec.schema]
    candidates = booleans + untyped if by_person else booleans
    named = [name for name in candidates if APPROVES.fullmatch(name)]
    if by_person and not named:
        named = [name for name in booleans if _AGREES.fullmatch(name)]
    if named:
        return named[0] if len(named) == 1 else None
    if len(booleans) != 1 or _REFUSES.search(booleans[0]):
        return None
    others = [spec for name, spec in specs.items() if name != booleans[0]]
    return booleans[0] if all(_is_comment(spec) and not spec.needed for spec in others) else None


def _is_comment(spec: FieldSpec) -> bool:
    return spec.field.kind == "text" and not spec.field.secret and bool(_COMMENTS.search(spec.field.name))
