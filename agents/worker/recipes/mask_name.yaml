label: {en: name masking, ko: 이름 마스킹}
function: mask_name
triggers:
  - masks? (person |korean )?names?
  - 이름 ?(가운데 ?(글자)?)?[을를]? ?(마스킹( ?처리)?(하는)?|가리는)
keywords:
  - name 이름 성명
  - MASK
optional: person korean middle 사람 가운데 글자
code: |
  def mask_name(name: str) -> str:
      """Return the name with its middle hidden. Of two letters the second is hidden, and a single one is too."""
      if len(name) <= 2:
          return name[:-1] + "*" if name else ""
      return name[0] + "*" * (len(name) - 2) + name[-1]
tests: |
  def test_mask_name():
      assert mask_name("홍길동") == "홍*동"
      assert mask_name("남궁길동") == "남**동"
      assert mask_name("허준") == "허*"
      assert mask_name("") == ""
