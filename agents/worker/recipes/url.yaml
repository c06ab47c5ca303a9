label: {en: web URL format check, ko: 웹 URL 형식 검사}
function: is_valid_url
triggers:
  - (validates?|checks?) urls?( format)?
  - url( format)? (validation|validator|check|checker)
  - checks? (if|whether) (url is valid|string is valid url)
  - (웹 )?url ?(주소)? ?(형식|유효성)?[을를]? ?(검증|검사)(하는)?
keywords:
  - url link 링크
  - CHECK
optional: web format string address 웹 주소 형식 문자열
code: |
  from urllib.parse import urlsplit


  def is_valid_url(url: str) -> bool:
      """Return whether the text has the form of an http or https URL, which may still not exist."""
      if " " in url or not url.isprintable():
          return False
      try:
          parts = urlsplit(url)
          return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
      except ValueError:
          return False
tests: |
  def test_is_valid_url():
      assert is_valid_url("https://example.com:8443/a?b=1#c") is True
      assert not any(map(is_valid_url, ["", "example.com", "http://", "ftp://example.com", "http://a b.example", "http://example.com:x"]))
