label: {en: deep merge of dictionaries, ko: 딕셔너리 깊은 병합}
function: deep_merge
triggers:
  - (deep|recursively) merges?( two)?( (dicts|dictionaries))?
  - merges? (two )?(dicts|dictionaries) recursively
  - (중첩 )?딕셔너리를? ?(재귀적으로|깊게) ?(병합하는|합치는)
keywords:
  - merge combine 병합 합치 합쳐
  - deep recursive nested 깊 재귀적 중첩
optional: DICT two 두 개
code: |
  from copy import deepcopy


  def deep_merge(base: dict, override: dict) -> dict:
      """Return a new dictionary in which nested dictionaries are merged, and otherwise the override wins."""
      merged = deepcopy(base)
      for key, value in override.items():
          both = isinstance(value, dict) and isinstance(merged.get(key), dict)
          merged[key] = deep_merge(merged[key], value) if both else deepcopy(value)
      return merged
tests: |
  def test_deep_merge():
      assert deep_merge({"a": {"x": 1, "y": 2}, "b": [1]}, {"a": {"y": 3}, "b": [2]}) == {"a": {"x": 1, "y": 3}, "b": [2]}
      assert deep_merge({"a": 1}, {"a": {"b": 2}}) == {"a": {"b": 2}}
