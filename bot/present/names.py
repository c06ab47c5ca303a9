"""The built-in agents and their skills, as people read of them. An operator's own names stay as they are."""

from threadesk.config.catalogue import Language, area


def agent_name(name: str, language: Language) -> str:
    return _shown("agent", name, language)


def skill_name(skill_id: str, language: Language) -> str:
    return _shown("skill", skill_id, language)


def _shown(kind: str, name: str, language: Language) -> str:
    entry = area("names").get(f"{kind}_{name}")
    return entry[language] if entry else name
