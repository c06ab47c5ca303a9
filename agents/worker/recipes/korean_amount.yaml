label: {en: amount in Korean words, ko: 금액을 한글로 변환}
function: amount_in_korean
triggers:
  - (converts?|spells?) (number|amount)s? (into )?(korean words|hangul)
  - (숫자|금액)[을를]? ?한글로 ?(변환(하는)?|바꾸는|바꿔 ?주는)
keywords:
  - korean hangul 한글
  - amount number money 금액 숫자
optional: CONVERT spell word 읽
result: korean hangul 한글
confirm: true
code: |
  def amount_in_korean(amount: int) -> str:
      """Return a whole amount as contracts spell it, such as '일만이천'. Raise ValueError outside 0 to 10**20 - 1."""
      if not 0 <= amount < 10**20:
          raise ValueError("amount is out of range")
      words = ""
      for large in ("", "만", "억", "조", "경"):
          amount, group = divmod(amount, 10_000)
          if group:
              places = zip(f"{group:04}", ("천", "백", "십", ""))
              words = "".join("영일이삼사오육칠팔구"[int(n)] + unit for n, unit in places if n != "0") + large + words
      return words or "영"
tests: |
  import pytest

  def test_amount_in_korean():
      assert amount_in_korean(12_000) == "일만이천"
      assert amount_in_korean(300_000_045) == "삼억사십오"
      assert amount_in_korean(0) == "영"

  def test_bad_input_is_refused():
      with pytest.raises(ValueError):
          amount_in_korean(-1)
