label: {en: duration such as 1h30m to seconds, ko: 1h30m 같은 기간을 초로 변환}
function: parse_duration
triggers:
  - parses? durations?( strings?)?( (such as )?(\d+[dhms] ?)+)?( (into )?seconds)?
  - (converts?|turns?) durations?( strings?)?( (such as )?(\d+[dhms] ?)+)? (into )?seconds
  - duration( string)? parser
  - duration (such as )?(\d+[dhms] ?)*(into )?seconds
  - ((\d+[dhms] ?)+같은 )?기간 ?(문자열)?[을를]? ?(파싱(하는)?|초로 ?(변환(하는)?|바꾸는))
keywords:
  - duration 1h30m 기간
  - parse second 파싱 초
optional: CONVERT string text such number 문자열 같은
result: second 초
code: |
  import re


  def parse_duration(text: str) -> int:
      """Return the seconds in a duration such as '1h30m' or '2d 5s'. Raise ValueError for anything else."""
      seconds = {"d": 86400, "h": 3600, "m": 60, "s": 1}
      text = text.strip().lower()
      if not re.fullmatch(r"(?:\d+ *[dhms] *)+", text):
          raise ValueError(f"not a duration: {text!r}")
      return sum(int(count) * seconds[unit] for count, unit in re.findall(r"(\d+) *([dhms])", text))
tests: |
  def test_units_add_up():
      assert parse_duration("1h30m") == 5400
      assert parse_duration(" 2D 5s ") == 172805

  def test_anything_else_is_refused():
      for text in ("", "90", "1.5h", "-1h", "5ms"):
          try:
              parse_duration(text)
          except ValueError:
              continue
          raise AssertionError(text)
