label: {en: international phone number format check (E.164), ko: 국제 전화번호 형식 검사 (E.164)}
function: is_valid_phone
triggers:
  - (validates?|checks?) (international |164 )?phone numbers?( format)?
  - (international |164 )?phone( number)?( format)? (validation|validator|check|checker)
  - 국제 ?전화 ?번호 ?(형식)?[을를]? ?(검증|검사)(하는)?
keywords:
  - phone telephone 전화
  - CHECK
optional: international number format 164 국제 번호 형식
confirm: true
code: |
  import re


  def is_valid_phone(number: str) -> bool:
      """Return whether the text is a plus sign and 7 to 15 digits, apart from spaces, dots, hyphens and brackets."""
      return re.fullmatch(r"\+[1-9][0-9]{6,14}", re.sub(r"[ .()-]", "", number)) is not None
tests: |
  def test_is_valid_phone():
      assert is_valid_phone("+1 (202) 555-0100") is True
      assert not any(map(is_valid_phone, ["", "2025550100", "+0123456789", "+12", "+1234567890123456"]))
