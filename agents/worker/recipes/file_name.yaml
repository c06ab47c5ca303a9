label: {en: safe file name, ko: 안전한 파일 이름 만들기}
function: safe_filename
triggers:
  - sanitiz(e|es) file ?names?
  - file ?name sanitizer
  - 파일 ?(이름|명)[을를]? ?(안전하게 (변환(하는)?|바꾸는|바꿔 ?주는)|정리하는)
keywords:
  - filename file 파일
  - safe sanitize sanitise clean 안전 정리
  - name filename 이름 명
optional: CONVERT string
code: |
  import re


  def safe_filename(name: str) -> str:
      """Return the name without path separators, or characters and device names that Windows refuses."""
      cleaned = re.sub(r'[<>:"/\\|?*\x00-\x1f]', "_", name).strip(" .")
      reserved = re.match(r"(?i)(?:con|prn|aux|nul|com\d|lpt\d) *(?:\.|$)", cleaned)
      return f"_{cleaned}" if reserved or not cleaned else cleaned
tests: |
  def test_safe_filename():
      assert safe_filename("../보고서: 1?.txt") == "_보고서_ 1_.txt"
      assert safe_filename("CON.txt") == "_CON.txt"
      assert safe_filename("..") == "_"
