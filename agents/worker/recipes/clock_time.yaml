label: {en: "seconds as HH:MM:SS", ko: "초를 시:분:초로 표시"}
function: format_seconds
triggers:
  - (formats?|converts?) seconds (as |into )?hh mm ss
  - 초를 ?(시 ?분 ?초|hh mm ss) ?(형식으)?로 ?(변환(하는)?|바꾸는|바꿔 ?주는)
keywords:
  - hh 시분초 분
  - second 초
optional: CONVERT mm ss number 시 형식
result: hh 시분초 분
code: |
  def format_seconds(seconds: int) -> str:
      """Return whole seconds as HH:MM:SS; hours may pass 24. Raise ValueError if negative."""
      if seconds < 0:
          raise ValueError("seconds must not be negative")
      minutes, rest = divmod(int(seconds), 60)
      return f"{minutes // 60:02}:{minutes % 60:02}:{rest:02}"
tests: |
  import pytest

  def test_format_seconds():
      assert format_seconds(3725) == "01:02:05"
      assert format_seconds(360_000) == "100:00:00"

  def test_bad_input_is_refused():
      with pytest.raises(ValueError):
          format_seconds(-1)
