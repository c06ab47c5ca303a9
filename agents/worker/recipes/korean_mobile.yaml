label: {en: Korean mobile number check, ko: 휴대폰 번호 형식 검사}
function: is_korean_mobile
triggers:
  - (validates?|checks?) korean (mobile|cell)( phone)? numbers?
  - korean (mobile|cell)( phone)? number (validation|validator|check|checker)
  - (한국 )?(휴대폰|핸드폰|휴대 ?전화) ?번호 ?(형식|유효성)?[을를]? ?(검증|검사)(하는)?
keywords:
  - mobile cell 휴대폰 핸드폰 휴대
  - CHECK
  - korean 휴대폰 핸드폰 휴대
optional: phone number format 한국 전화 번호 형식
code: |
  import re


  def is_korean_mobile(number: str) -> bool:
      """Return whether the text has the form of a Korean 010 mobile number, with or without +82."""
      return re.fullmatch(r"(?:0|\+82[ -]?)10[ .-]?[0-9]{4}[ .-]?[0-9]{4}", number) is not None
tests: |
  def test_is_korean_mobile():
      assert all(map(is_korean_mobile, ["010-1234-5678", "01012345678", "+82 10 1234 5678"]))
      assert not any(map(is_korean_mobile, ["", "02-123-4567", "010-123-4567", "010-1234-56789"]))
