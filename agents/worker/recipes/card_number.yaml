label: {en: card number check (Luhn), ko: 카드 번호 검증 (Luhn)}
function: is_valid_card_number
triggers:
  - (validates?|checks?) (credit )?card numbers?( (with|using) luhn( algorithm)?)?
  - ((credit )?card( number)?|luhn) (validation|validator|check|checker)
  - (신용 ?)?카드 ?번호 ?(유효성)?[을를]? ?(검증|검사)(하는)?
keywords:
  - card luhn 카드
  - CHECK
optional: credit debit number algorithm checksum 신용 번호
code: |
  import re


  def is_valid_card_number(number: str) -> bool:
      """Return whether 12 to 19 digits, apart from spaces and hyphens, pass the Luhn check."""
      digits = re.sub(r"[ -]", "", number)
      if not re.fullmatch(r"[0-9]{12,19}", digits):
          return False
      values = (int(digit) * (1 + place % 2) for place, digit in enumerate(reversed(digits)))
      return sum(value // 10 + value % 10 for value in values) % 10 == 0
tests: |
  def test_is_valid_card_number():
      assert all(map(is_valid_card_number, ["4111 1111 1111 1111", "3782-822463-10005"]))
      assert not any(map(is_valid_card_number, ["", "4111 1111 1111 1112", "0", "x" * 16]))
