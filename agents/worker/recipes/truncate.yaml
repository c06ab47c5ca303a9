label: {en: text shortened with an ellipsis, ko: 긴 문자열 말줄임}
function: truncate
triggers:
  - (truncates?|shortens?) (long )?(string|text)s?( with ellipsis)?
  - (긴 )?(문자열|텍스트)[을를]? ?말줄임(표로 자르는| ?처리(하는)?)?
keywords:
  - truncate shorten ellipsis 말줄임
  - string text 문자열 텍스트 글
optional: long cut add 긴 표 자르 잘라 줄이 줄여
code: |
  def truncate(text: str, limit: int, ending: str = "...") -> str:
      """Return at most `limit` characters, the ending included. Raise ValueError if the limit is negative."""
      if limit < 0:
          raise ValueError("limit must not be negative")
      if len(text) <= limit:
          return text
      return text[: limit - len(ending)] + ending if limit > len(ending) else text[:limit]
tests: |
  import pytest

  def test_truncate():
      assert truncate("hello world", 8) == "hello..."
      assert truncate("hello", 5) == "hello"
      assert truncate("hello", 2) == "he"

  def test_bad_input_is_refused():
      with pytest.raises(ValueError):
          truncate("a", -1)
