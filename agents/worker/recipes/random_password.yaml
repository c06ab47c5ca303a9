label: {en: random password generator, ko: 무작위 비밀번호 생성}
function: generate_password
triggers:
  - generates? (secure )?(random )?passwords?
  - (secure )?password generator
  - ((랜덤|무작위|임시) ?)?(비밀번호|패스워드)를? ?(생성(하는|기)?|만드는)
keywords:
  - password 비밀번호 패스워드 비번
  - generate random 생성 랜덤 무작위 임시
optional: secure strong new temporary 만드 만들 안전
code: |
  import secrets
  import string

  _KINDS = (string.ascii_lowercase, string.ascii_uppercase, string.digits, "!@#$%^&*-_")


  def generate_password(length: int = 16) -> str:
      """Return a random password with both cases, a digit and a symbol. Raise ValueError below 8 characters."""
      if length < 8:
          raise ValueError("length must be at least 8")
      while True:
          password = "".join(secrets.choice("".join(_KINDS)) for _ in range(length))
          if all(set(kind) & set(password) for kind in _KINDS):
              return password
tests: |
  import pytest

  def test_generate_password():
      assert len(generate_password(20)) == 20
      assert generate_password() != generate_password()
      assert any(map(str.isdigit, generate_password(8)))

  def test_bad_input_is_refused():
      with pytest.raises(ValueError):
          generate_password(3)
