"""Which of ruff's rules run, and what each weighs. A rule that is not named here gives advice, or with `S` a risk."""

from threadesk.adapters.linter import Rules

_CONVENTIONS = ("D103", "D419", "N802", "E722", "FIX001", "FIX002", "ARG001")
_MATTERS_OF_TASTE = (
    *("F401", "F403", "F405", "F541"),  # imports, and an f-string without a field
    *("B007", "B009", "B010", "B011", "B013", "B017", "B024", "B027", "B028", "B904", "B905", "B911", "B912"),
    *("S101", "S603", "S606", "S607"),  # assert, and any program that is started without a shell
    *("ASYNC109", "DTZ001", "DTZ007", "DTZ011", "DTZ901"),  # a parameter named timeout, and dates that need no zone
)

RULES = Rules(
    select=("F", "B", "S", "PLE", "ASYNC", "DTZ", *_CONVENTIONS),
    ignore=_MATTERS_OF_TASTE,
    sample="def sample():\n    assert sample\n",
    sample_code="D103",
)

# The line raises whenever it runs, or cannot do what it was written for. These reject.
DEFECTS = frozenset(
    (
        *("F821", "F822", "F823"),  # a name that does not exist, or not yet
        *("F501", "F502", "F503", "F505", "F506", "F507", "F508", "F509", "F521", "F524", "F525"),  # formats
        *("PLE1300", "PLE1307"),  # more formats
        *("F631", "F634"),  # a tuple as a condition
        *("F633", "F901", "B002", "B016", "B030", "PLE1132"),
        *("PLE0100", "PLE0101", "PLE0241", "PLE0303", "PLE0304", "PLE0305", "PLE0307", "PLE0308", "PLE0309"),  # classes
    )
)

SWALLOWED_EXCEPTIONS = frozenset(("S110", "S112"))  # ruff files them under security, but they are only advice
OTHER_RISKS = frozenset(("PLE2502",))  # text that reads otherwise than it runs
USUAL_IN_TESTS = frozenset(("S105", "S106", "S107", "S108", "S311"))  # made-up passwords, paths and random data

# Codes that share one sentence of config/messages/lint.yaml. Any other sentence there has its code as its key.
_SHARED_SENTENCES = {
    "format": "F501 F502 F503 F505 F506 F507 F508 F509 F521 F524 F525 PLE1300 PLE1307",
    "tuple_condition": "F631 F634",
    "special_method": "PLE0100 PLE0101 PLE0303 PLE0304 PLE0305 PLE0307 PLE0308 PLE0309",
    "no_effect": "B015 B018",
    "swallowed": "S110 S112",
    "runs_text": "S102 S307",
    "password": "S105 S106 S107",
    "loads_objects": "S301 S302 S506",
    "weak_hash": "S303 S324",
    "no_certificate": "S323 S501",
    "shell": "S602 S604 S605",
    "blocks": "ASYNC210 ASYNC212 ASYNC220 ASYNC221 ASYNC222 ASYNC230 ASYNC240 ASYNC250 ASYNC251",
    "no_zone": "DTZ002 DTZ003 DTZ004 DTZ005 DTZ006 DTZ012",
}
SENTENCE_OF = {code: entry for entry, codes in _SHARED_SENTENCES.items() for code in codes.split()}
