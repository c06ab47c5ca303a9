label: {en: adding business days to a date, ko: 날짜에 영업일 더하기}
function: add_business_days
triggers:
  - adds? (n )?(business|working) days( date)?
  - (날짜에 )?영업일을? ?(더하는|더하기)
keywords:
  - business working workday weekday 영업일 근무일
  - ADD
optional: day date n number 날짜 계산
code: |
  from collections.abc import Container
  from datetime import date, timedelta


  def add_business_days(start: date, days: int, holidays: Container[date] = ()) -> date:
      """Return the date so many weekdays later, or earlier if negative, skipping the given holidays."""
      step = timedelta(days=1 if days > 0 else -1)
      for _ in range(abs(days)):
          start += step
          while start.weekday() >= 5 or start in holidays:
              start += step
      return start
tests: |
  from datetime import date

  def test_add_business_days():
      assert add_business_days(date(2024, 3, 1), 1) == date(2024, 3, 4)
      assert add_business_days(date(2024, 3, 4), -1, {date(2024, 3, 1)}) == date(2024, 2, 29)
      assert add_business_days(date(2024, 3, 2), 0) == date(2024, 3, 2)
