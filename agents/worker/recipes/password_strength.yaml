label: {en: password strength rating, ko: 비밀번호 강도 평가}
function: password_strength
triggers:
  - (checks?|rates?|scores?) (password strength|strength of password)
  - password strength( (checker|check|meter))?
  - (비밀번호|패스워드) ?강도를? ?(검사|측정|평가|확인)(하는)?
keywords:
  - password 비밀번호 패스워드 비번
  - strength strong weak 강도 강한 안전한지
  - CHECK strength how rate score measure 강도 측정 평가
optional: meter 얼마나
code: |
  def password_strength(password: str) -> str:
      """Return 'weak', 'medium' or 'strong' by length and variety. Leaked passwords are not looked up."""
      kinds = (str.islower, str.isupper, str.isdigit, lambda char: not char.isalnum())
      variety = sum(any(map(kind, password)) for kind in kinds)
      if len(password) < 8 or len(set(password)) < 5 or (variety < 2 and len(password) < 16):
          return "weak"
      return "strong" if len(password) >= 20 or (len(password) >= 12 and variety >= 3) else "medium"
tests: |
  def test_password_strength():
      assert {password_strength(""), password_strength("aB3$"), password_strength("password"), password_strength("a" * 30)} == {"weak"}
      assert password_strength("tulip7road") == "medium"
      assert password_strength("Tulip7-road-Fog") == "strong"
