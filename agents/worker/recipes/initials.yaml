label: {en: Hangul initial consonants, ko: 한글 초성 추출}
function: initial_consonants
triggers:
  - (extracts?|gets?) ((hangul|korean) initial consonants|cho?seong|chosung)
  - (한글(에서|의)? ?)?초성[을만]? ?(추출(하는)?|뽑는|구하는)
keywords:
  - 초성 consonant choseong chosung
optional: extract get hangul korean initial string word 한글 추출 뽑 구하 구해 문자열 단어
code: |
  _INITIALS = "ㄱㄲㄴㄷㄸㄹㅁㅂㅃㅅㅆㅇㅈㅉㅊㅋㅌㅍㅎ"


  def initial_consonants(text: str) -> str:
      """Return the text with each Hangul syllable replaced by its initial consonant."""
      return "".join(_INITIALS[(ord(char) - ord("가")) // 588] if "가" <= char <= "힣" else char for char in text)
tests: |
  def test_initial_consonants():
      assert initial_consonants("안녕 까치 A1") == "ㅇㄴ ㄲㅊ A1"
      assert initial_consonants("가힣") == "ㄱㅎ"
