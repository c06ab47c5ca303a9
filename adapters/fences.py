"""Tells the name of a language at the top of a code block from a first line of code or data."""

import re

_PYTHON = r"python[23]?(?:\.\d+)?|py[23]?|pycon|ipython3?|python-repl"
_OTHERS = (
    r"bash|c#|c\+\+|cpp|csharp|css|csv|dart|diff|dockerfile|elixir|golang|graphql|groovy|haskell|hcl|html|ini|java"
    r"|javascript|js|json|json5|jsonc|jsonl|jsx|kotlin|kt|lua|makefile|markdown|matlab|md|mermaid|nginx|perl|php"
    r"|plaintext|powershell|protobuf|ps1|rb|rs|ruby|rust|scala|scss|sh|sql|swift|terraform|toml|ts|tsx|txt"
    r"|typescript|xml|yaml|yml|zsh"
)
_LANGUAGE = re.compile(f"{_PYTHON}|{_OTHERS}", re.IGNORECASE)
# These also head tables, lists and logs, so they count only above something that looks like code.
_EVERYDAY_WORDS = frozenset({"c", "console", "go", "r", "shell", "text"})
_SIGN_OF_CODE = re.compile(r"[={};]|\w\(|<-|^\$ ", re.MULTILINE)
_ONE_WORD = re.compile(r"\w[\w+#.-]*")


def split_language(block: str) -> tuple[str, str]:
    """The language that the block's first line names, and the lines below it. Otherwise "" and the whole block."""
    first_line, _, rest = block.lstrip().partition("\n")
    name = first_line.strip()
    if name.lower() in _EVERYDAY_WORDS:
        is_language = bool(_SIGN_OF_CODE.search(rest))
    else:
        is_language = bool(_LANGUAGE.fullmatch(name))
    if not is_language:
        return "", block
    second_line = rest.lstrip().partition("\n")[0].strip()
    if not second_line or _ONE_WORD.fullmatch(second_line):  # a word alone, or the first of a list of words
        return "", block
    return name, rest
