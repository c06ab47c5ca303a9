label: {en: Korean business registration number check, ko: 사업자등록번호 검증}
function: is_valid_business_number
triggers:
  - (validates?|checks?) korean business (registration )?numbers?
  - korean business (registration )?number (validation|validator|check|checker)
  - 사업자 ?(등록)? ?번호 ?(형식|유효성)?[을를]? ?(검증|검사)(하는)?
keywords:
  - business 사업자
  - CHECK
  - number 번호
optional: korean registration number format 등록 번호 형식
code: |
  import re


  def is_valid_business_number(number: str) -> bool:
      """Return whether a 사업자등록번호 has the right form and check digit. It may still not be registered."""
      if not re.fullmatch(r"[1-9][0-9]{2}-?[0-9]{2}-?[0-9]{5}", number):
          return False
      digits = [int(digit) for digit in number.replace("-", "")]
      total = sum(digit * weight for digit, weight in zip(digits, (1, 3, 7, 1, 3, 7, 1, 3, 5, 1)))
      return (total + digits[8] * 5 // 10) % 10 == 0
tests: |
  def test_is_valid_business_number():
      assert is_valid_business_number("123-45-67891") is True
      assert is_valid_business_number("1248100998") is True
      assert not any(map(is_valid_business_number, ["", "123-45-67890", "000-00-00000", "123-45-6789"]))
