label: {en: size such as 1.5 MB to bytes, ko: 1.5 MB 같은 크기를 바이트로 변환}
function: parse_size
triggers:
  - parses? (human readable )?(file |byte )?sizes?( strings?)?( (into )?bytes)?
  - (파일 ?)?(크기|용량) ?(문자열)?[을를]? ?(파싱(하는)?|바이트로 ?(변환(하는)?|바꾸는|바꿔 ?주는))
keywords:
  - size mb kb gb 크기 용량
  - parse byte 파싱 바이트
optional: CONVERT file string such 파일 문자열 같은
result: byte 바이트
confirm: true
code: |
  import re
  from fractions import Fraction


  def parse_size(text: str) -> int:
      """Return the bytes in a size: KB is 1000 and KiB is 1024. Raise ValueError if it cannot be read."""
      size = re.fullmatch(r"(\d+(?:\.\d+)?) *(?:([KMGTP])(I?))?B?", text.strip().upper())
      if not size:
          raise ValueError(f"not a size: {text!r}")
      return round(Fraction(size[1]) * (1024 if size[3] else 1000) ** " KMGTP".index(size[2] or " "))
tests: |
  import pytest

  def test_parse_size():
      assert parse_size("1.5 MB") == 1_500_000
      assert parse_size("2kib") == 2048
      assert parse_size("12") == 12

  def test_bad_input_is_refused():
      with pytest.raises(ValueError):
          parse_size("-1 MB")
