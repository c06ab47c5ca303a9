label: {en: email address masking, ko: 이메일 주소 마스킹}
function: mask_email
triggers:
  - masks? e?mails?( address(es)?)?
  - e?mail masking
  - 이메일 ?(주소)?[을를]? ?(마스킹( ?처리)?(하는)?|가리는)
keywords:
  - email mail 이메일 메일
  - MASK
optional: address part 주소 일부
code: |
  def mask_email(address: str) -> str:
      """Return the address with all but the first letter of its name hidden. Raise ValueError if it is no address."""
      name, _, domain = address.rpartition("@")
      if not name or not domain:
          raise ValueError("not an email address")
      return f"{name[0] if len(name) > 1 else ''}***@{domain}"
tests: |
  import pytest

  def test_mask_email():
      assert mask_email("jane@example.com") == "j***@example.com"
      assert mask_email("j@example.com") == "***@example.com"

  def test_bad_input_is_refused():
      with pytest.raises(ValueError):
          mask_email("jane")
