"""Fills in a modal the way Slack's client does, refusing what the client would not send."""

from typing import Any

from threadesk.adapters.runtime.jsontext import Json


class FormError(ValueError):
    """An input holds something that Slack's client would not submit."""

    def __init__(self, block_id: str, problem: str) -> None:
        super().__init__(f"{block_id}: {problem}")
        self.block_id = block_id
        self.problem = problem


def form_state(view: Json, values: Json) -> Json:
    """`state.values` for these answers by block id. An input left out keeps its initial value."""
    inputs = {block["block_id"]: block for block in view["blocks"] if block["type"] == "input"}
    unknown = values.keys() - inputs.keys()
    if unknown:
        raise LookupError(f"The modal has no input {sorted(unknown)}; it has {list(inputs)}")
    state = {}
    for block_id, block in inputs.items():
        element = block["element"]
        try:
            key, answer = _answer(element, values.get(block_id))
        except ValueError as error:
            raise FormError(block_id, str(error)) from None
        if not answer and not block.get("optional"):
            raise FormError(block_id, "Please complete this required field.")
        state[block_id] = {element["action_id"]: {"type": element["type"], key: answer}}
    return state


def _answer(element: Json, value: Any) -> tuple[str, Any]:
    """The key under which Slack reports this kind of element, and the answer itself."""
    if "options" not in element:
        return "value", _typed_text(element, value) or None
    chosen = _chosen_options(element, value)
    takes_many = element["type"] in ("multi_static_select", "checkboxes")
    most = element.get("max_selected_items", len(chosen)) if takes_many else 1
    if len(chosen) > most:
        raise ValueError(f"Choose at most {most}.")
    if takes_many:
        return "selected_options", chosen
    return "selected_option", next(iter(chosen), None)


def _chosen_options(element: Json, value: Any) -> list[Json]:
    if value is None:
        if "initial_option" in element:
            return [element["initial_option"]]
        return list(element.get("initial_options", []))
    by_label = {option["text"]["text"]: option for option in element["options"]}
    by_value = {option["value"]: option for option in element["options"]}
    options = by_label | by_value
    names = value if isinstance(value, list) else [value]
    for name in names:
        if name not in options:
            raise ValueError(f"There is no option {name!r}.")
    return [options[name] for name in names]


def _typed_text(element: Json, value: Any) -> str:
    if value is None:
        value = element.get("initial_value", "")
    text = str(value)
    if not text:
        return text
    if element["type"] == "number_input":
        _check_number(element, text)
    least = element.get("min_length", 0)
    most = element.get("max_length", 3000)
    if not least <= len(text) <= most:
        raise ValueError(f"Enter {least} to {most} characters.")
    return text


def _check_number(element: Json, text: str) -> None:
    takes_decimals = element["is_decimal_allowed"]
    try:
        number = float(text) if takes_decimals else int(text)
    except ValueError:
        raise ValueError("Enter a number." if takes_decimals else "Enter a whole number.") from None
    low = element.get("min_value", "-inf")
    high = element.get("max_value", "inf")
    if not float(low) <= number <= float(high):
        raise ValueError(f"Enter a number from {low} to {high}.")
