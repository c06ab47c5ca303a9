label: {en: age from a birth date, ko: 만 나이 계산}
function: calculate_age
triggers:
  - (calculates?|computes?|gets?) age from (birth ?date|date of birth|birthday)
  - age calculator
  - (생년월일로 )?만 ?나이를? ?(계산(하는)?|구하는)
keywords:
  - age old 나이
  - birth birthday birthdate dob born 생년월일 생일 만
optional: calculate compute get work date person someone year 계산 구하 구해
result: age old 나이
code: |
  from datetime import date


  def calculate_age(birth: date | str, today: date | str | None = None) -> int:
      """Return the full years since a birth date (a date or YYYY-MM-DD). Raise ValueError if it lies ahead."""
      born, now = (date.fromisoformat(day) if isinstance(day, str) else day for day in (birth, today or date.today()))
      if born > now:
          raise ValueError("the birth date is in the future")
      return now.year - born.year - ((now.month, now.day) < (born.month, born.day))
tests: |
  import pytest

  def test_calculate_age():
      assert calculate_age("2000-05-10", "2024-05-09") == 23
      assert calculate_age("2000-05-10", "2024-05-10") == 24
      assert calculate_age("2000-02-29", "2001-02-28") == 0

  def test_bad_input_is_refused():
      with pytest.raises(ValueError):
          calculate_age("2030-01-01", "2024-01-01")
