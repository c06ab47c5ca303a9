label: {en: email address format check, ko: 이메일 주소 형식 검사}
function: is_valid_email
triggers:
  - (validates?|checks?) (e?mails?)( address(es)?)?( format)?
  - e?mail( address)?( format)? (validation|validator|check|checker)
  - checks? (if|whether) (e?mail( address)? is valid|string is valid e?mail( address)?)
  - 이메일 ?(주소)? ?(형식|유효성)?[을를]? ?(검증|검사)(하는)?
keywords:
  - email mail 이메일 메일
  - CHECK
optional: address format string 주소 형식 문자열
code: |
  import re

  _ATOM = r"[A-Za-z0-9!#$%&'*+/=?^_`{|}~-]+"
  _LABEL = r"[A-Za-z0-9](?:[A-Za-z0-9-]{0,61}[A-Za-z0-9])?"
  _EMAIL = re.compile(rf"{_ATOM}(?:\.{_ATOM})*@(?:{_LABEL}\.)+(?=[A-Za-z].){_LABEL}")


  def is_valid_email(address: str) -> bool:
      """Return whether the text has the form of an ordinary ASCII email address, which may still not exist."""
      return len(address) <= 254 and address.find("@") <= 64 and _EMAIL.fullmatch(address) is not None
tests: |
  def test_ordinary_addresses_are_accepted():
      for address in ("a@example.com", "first.last+tag@mail.example.org", "o'neil@my-shop.example"):
          assert is_valid_email(address) is True

  def test_malformed_addresses_are_refused():
      for address in ("", "a@example", "a..b@example.com", "a b@example.com", "a@-x.example", "a@example.com\n"):
          assert is_valid_email(address) is False
      assert is_valid_email("a" * 65 + "@example.com") is False
