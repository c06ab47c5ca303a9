label: {en: adding months to a date, ko: 날짜에 개월 수 더하기}
function: add_months
triggers:
  - adds? (n )?months date
  - 날짜에 n? ?(개월|달) ?수?[을를]? ?(더하는|더하기)
keywords:
  - month 개월 달
  - ADD
optional: date n number 날짜 수 몇 계산
code: |
  from calendar import monthrange
  from datetime import date


  def add_months(start: date, months: int) -> date:
      """Return the same day so many months later, or that month's last day if it is shorter."""
      year, month = divmod(start.year * 12 + start.month - 1 + months, 12)
      return start.replace(year, month + 1, min(start.day, monthrange(year, month + 1)[1]))
tests: |
  from datetime import date

  def test_add_months():
      assert add_months(date(2024, 1, 31), 1) == date(2024, 2, 29)
      assert add_months(date(2024, 1, 15), -1) == date(2023, 12, 15)
