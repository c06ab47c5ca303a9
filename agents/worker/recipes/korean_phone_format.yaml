label: {en: hyphens in a Korean phone number, ko: 전화번호에 하이픈 넣기}
function: format_korean_phone
triggers:
  - (formats?|hyphenates?) korean phone numbers?
  - (전화|휴대폰|핸드폰) ?번호에? ?하이픈을? ?(넣는|넣어 ?주는|추가(하는)?)
  - 전화 ?번호 ?포맷(팅|터)?
keywords:
  - phone 전화 휴대폰 핸드폰
  - hyphen hyphenate dash format 하이픈 포맷
  - korean 번호
optional: number add insert put 넣 추가 붙
code: |
  import re


  def format_korean_phone(number: str) -> str:
      """Return a Korean phone number with its hyphens. Raise ValueError if it has no known form."""
      digits = re.sub(r"[ .()-]", "", number)
      parts = re.fullmatch(r"(02|050\d|0[13-9]\d)(\d{3,4})(\d{4})|(1[568]\d\d)(\d{4})", digits, re.ASCII)
      if not parts:
          raise ValueError(f"not a Korean phone number: {number!r}")
      return "-".join(filter(None, parts.groups()))
tests: |
  import pytest

  def test_format_korean_phone():
      assert format_korean_phone("01012345678") == "010-1234-5678"
      assert format_korean_phone("021234567") == "02-123-4567"
      assert format_korean_phone("15881234") == "1588-1234"

  def test_bad_input_is_refused():
      with pytest.raises(ValueError):
          format_korean_phone("123")
