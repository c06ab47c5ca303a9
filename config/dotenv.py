"""Reads `.env` in the current folder into the environment."""


def load_env() -> None:
    """What the environment already holds wins."""
    from dotenv import load_dotenv

    load_dotenv(".env", encoding="utf-8-sig", interpolate=False)
