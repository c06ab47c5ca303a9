label: {en: nested dictionary flattening, ko: 중첩 딕셔너리 평탄화}
function: flatten_dict
triggers:
  - flattens? (nested )?(dict|dictionary|json)( with (dotted|dot) keys)?
  - (중첩된? ?)?(딕셔너리|dict|json)[을를]? ?(평탄화(하는)?|펼치는)
keywords:
  - flatten flat 평탄화 펼치 펼쳐 평평
  - DICT
optional: nested dotted dot key 중첩
code: |
  def flatten_dict(nested: dict, separator: str = ".") -> dict:
      """Return one level, with the keys of nested dictionaries joined. Raise ValueError if two keys collide."""
      flat = {}
      for key, value in nested.items():
          entries = {str(key): value}
          if isinstance(value, dict) and value:
              entries = {f"{key}{separator}{path}": leaf for path, leaf in flatten_dict(value, separator).items()}
          if any(path in flat for path in entries):
              raise ValueError(f"keys collide at {key!r}")
          flat.update(entries)
      return flat
tests: |
  import pytest

  def test_flatten_dict():
      assert flatten_dict({"a": {"b": {"c": 1}}, "d": {}, "e": [2]}) == {"a.b.c": 1, "d": {}, "e": [2]}

  def test_bad_input_is_refused():
      with pytest.raises(ValueError):
          flatten_dict({"a.b": 1, "a": {"b": 2}})
