"""`make docs`: writes the page."""

from docs.reference.page import PAGE, render

PAGE.write_text(render(), encoding="utf-8")
