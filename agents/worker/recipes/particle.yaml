label: {en: Korean particle for a word, ko: 받침에 맞는 조사 붙이기}
function: attach_particle
triggers:
  - (attach(es)?|adds?|chooses?|picks?) (right |correct )?(korean particles?|josa)( word)?
  - (한글 |한국어 )?(받침에 (맞는|따라) )?조사를? ?(자동으?로? )?(붙이는|붙여 ?주는|붙이기|선택하는)
keywords:
  - particle josa 조사
  - attach add choose pick 붙이 붙여 선택 골라 고르
optional: korean right correct word 받침 맞 따라 자동 한글 한국어 단어 알맞
code: |
  _PAIRS = (("은", "는"), ("이", "가"), ("을", "를"), ("과", "와"), ("으로", "로"), ("아", "야"))


  def attach_particle(word: str, particle: str) -> str:
      """Return a Hangul word with the form of the particle ('을', '를' or '을/를') that fits it."""
      pair = next((pair for pair in _PAIRS if particle.split("/")[0] in pair), None)
      if pair is None or not "가" <= word[-1:] <= "힣":
          raise ValueError(f"cannot attach {particle!r} to {word!r}")
      final = (ord(word[-1]) - ord("가")) % 28
      like_vowel = final == 0 or (final == 8 and pair[0] == "으로")  # 8 is ㄹ
      return word + pair[like_vowel]
tests: |
  import pytest

  def test_attach_particle():
      assert attach_particle("사과", "을/를") == "사과를"
      assert attach_particle("책", "는") == "책은"
      assert attach_particle("서울", "으로") == "서울로"
      assert attach_particle("집", "로") == "집으로"

  def test_bad_input_is_refused():
      with pytest.raises(ValueError):
          attach_particle("", "은")
