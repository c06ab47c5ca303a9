"""Fills in a modal the way Slack's client does, refusing what the client would not send."""

from typing import Any

from threadesk.adapters.runtime.jsontext import Json


class FormError(ValueError):
    def __init__(self, block_id: str, problem: str) -> None:
        super().__init__(f"{block_id}: {problem}")
        self.block_id, self.problem = block_id, problem


def form_state(view: Json, values: Json) -> Json:
    """`state.values` for these answers by block id. An input left out keeps its initial value."""
    inputs = {block["block_id"]: block for block in view["blocks"] if block["type"] == "input"}
    if unknown := values.keys() - inputs.keys():
        raise LookupError(f"The modal has no input {sorted(unknown)}; it has {list(inputs)}")
    state = {}
    for block_id, block in inputs.items():
        element = block["element"]
        try:
            key, answer = (_chosen if "options" in element else _typed)(element, values.get(block_id))
        except ValueError as error:
            raise FormError(block_id, str(error)) from None
        if not answer and not block.get("optional"):
            raise FormError(block_id, "Please complete this required field.")
        state[block_id] = {element["action_id"]: {"type": element["type"], key: answer}}
    return state


def _chosen(element: Json, value: Any) -> tuple[str, Any]:
    many = element["type"] in ("multi_static_select", "checkboxes")
    if value is None:
        chosen = element.get("initial_options") or [element[key] for key in ("initial_option",) if key in element]
    else:
        options = {o["text"]["text"]: o for o in element["options"]} | {o["value"]: o for o in element["options"]}
        names = value if isinstance(value, list) else [value]
        if missing := [name for name in names if name not in options]:
            raise ValueError(f"There is no option {missing[0]!r}.")
        chosen = [options[name] for name in names]
    most = element.get("max_selected_items", len(chosen)) if many else 1
    if len(chosen) > most:
        raise ValueError(f"Choose at most {most}.")
    return ("selected_options", chosen) if many else ("selected_option", next(iter(chosen), None))


def _typed(element: Json, value: Any) -> tuple[str, str | None]:
    text = str(element.get("initial_value", "") if value is None else value)
    if text and element["type"] == "number_input":
        try:
            number = float(text) if element["is_decimal_allowed"] else int(text)
        except ValueError:
            raise ValueError("Enter a number." if element["is_decimal_allowed"] else "Enter a whole number.") from None
        low, high = element.get("min_value", "-inf"), element.get("max_value", "inf")
        if not float(low) <= number <= float(high):
            raise ValueError(f"Enter a number from {low} to {high}.")
    least, most = element.get("min_length", 0), element.get("max_length", 3000)
    if text and not least <= len(text) <= most:
        raise ValueError(f"Enter {least} to {most} characters.")
    return "value", text or None
