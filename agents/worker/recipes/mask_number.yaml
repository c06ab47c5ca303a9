label: {en: card or phone number masking, ko: 카드 번호나 전화번호 마스킹}
function: mask_number
triggers:
  - masks? ((credit )?card|phone|account) numbers?( except last (4|four)( digits)?)?
  - ((신용 ?)?카드|전화|휴대폰|계좌) ?번호[을를]? ?(마스킹( ?처리)?(하는)?|가리는)
keywords:
  - card phone account 카드 전화 휴대폰 계좌
  - MASK
optional: credit number 신용 번호
code: |
  import re


  def mask_number(number: str) -> str:
      """Return the text with every digit but the last four replaced by an asterisk."""
      hidden = len(re.findall(r"\d", number)) - 4
      return re.sub(r"\d", "*", number, count=hidden) if hidden > 0 else number
tests: |
  def test_mask_number():
      assert mask_number("4111 1111 1111 1234") == "**** **** **** 1234"
      assert mask_number("010-1234-5678") == "***-****-5678"
      assert mask_number("1234") == "1234"
