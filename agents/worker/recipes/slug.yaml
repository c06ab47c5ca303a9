label: {en: URL slug from a title, ko: 제목을 URL 슬러그로 변환}
function: slugify
triggers:
  - slugif(y|ies)( (title|string|text)s?)?
  - (url )?slugs?( generator| from (title|string|text)s?)?
  - (turns?|converts?) (title|string|text)s? (into )?(url )?slugs?
  - ((제목|문자열)[을를] )?(url ?)?슬러그(로|를)? ?(변환|생성|바꾸는|만드는)?(하는)?
keywords:
  - slug slugify 슬러그
optional: CONVERT generate url title string text heading blog post friendly 제목 문자열 생성 글
result: slug slugify 슬러그
code: |
  import re
  import unicodedata


  def slugify(title: str) -> str:
      """Return the title's words in lower case, without accents, joined by hyphens."""
      letters = unicodedata.normalize("NFKD", title)
      plain = unicodedata.normalize("NFC", re.sub(r"[\u0300-\u036f'’]", "", letters))
      return "-".join(re.findall(r"[^\W_]+", plain.lower()))
tests: |
  def test_words_are_joined():
      assert slugify("  Hello, World! ") == "hello-world"
      assert slugify("What's new_in 2.0") == "whats-new-in-2-0"
      assert slugify("?!") == ""

  def test_accents_go_and_hangul_stays():
      assert slugify("Crème Brûlée") == "creme-brulee"
      assert slugify("안녕 세상") == "안녕-세상"
