label: {en: login check with a salted PBKDF2 hash, ko: 솔트를 넣은 PBKDF2 해시로 로그인 검증}
function: verify_login
triggers:
  - (user )?(login|password) (check|checker|checking|verification)( (with|using) (salted )?(pbkdf2( hash)?|hash))?
  - login (validation|validator)
  - (checks?|verify|verifies) (user )?(logins?|passwords?)( against (its |stored |salted )*hash)?
  - validates? (user )?logins?
  - ((솔트를 넣은 )?pbkdf2( 해시)?로 )?(사용자 ?)?(로그인|비밀번호|패스워드)[을를]? ?(검증|확인)(하는|용)?
keywords:
  - login password 로그인 비밀번호 패스워드 비번
  - CHECK
optional: user hash salted stored against pbkdf2 사용자 해시 솔트
confirm: true
code: |
  import hashlib
  import hmac
  import os


  def hash_password(password: str, iterations: int = 600_000) -> str:
      """Return a salted PBKDF2-SHA256 record to store in place of the password."""
      salt = os.urandom(16)
      digest = hashlib.pbkdf2_hmac("sha256", password.encode(), salt, iterations)
      return f"pbkdf2_sha256${iterations}${salt.hex()}${digest.hex()}"


  def verify_login(password: str, stored: str) -> bool:
      """Return whether the password matches a record made by hash_password."""
      try:
          scheme, iterations, salt, expected = stored.split("$")
          digest = hashlib.pbkdf2_hmac("sha256", password.encode(), bytes.fromhex(salt), int(iterations))
          return scheme == "pbkdf2_sha256" and hmac.compare_digest(digest, bytes.fromhex(expected))
      except (ValueError, OverflowError):
          return False  # a damaged record lets nobody in
tests: |
  def test_only_the_right_password_is_accepted():
      stored = hash_password("열려라 참깨", iterations=2)
      assert verify_login("열려라 참깨", stored) is True
      assert verify_login("열려라 들깨", stored) is False
      assert verify_login("", stored) is False

  def test_each_record_has_its_own_salt():
      assert hash_password("same", iterations=2) != hash_password("same", iterations=2)

  def test_a_damaged_record_is_refused():
      for stored in ("", "secret", "pbkdf2_sha256$2$zz$zz", "pbkdf2_sha256$2$00$"):
          assert verify_login("secret", stored) is False
