label: {en: readable file size, ko: 읽기 쉬운 파일 크기 표시}
function: format_size
triggers:
  - (formats? )?(human )?readable (file|byte) sizes?
  - formats? (file sizes?|bytes|byte counts?)( (as |into )?(human )?readable( (file )?(size|string|text))?)?
  - (converts?|turns?) (file sizes?|bytes) (into )?(human )?readable (file )?sizes?
  - (파일 ?(크기|용량)|바이트 ?수?)[을를]? ?(사람이 )?(읽기|보기) ?(쉽게|좋게) ?(표시하는|변환하는|바꾸는|바꿔 ?주는)
  - (읽기 ?쉬운 )?파일 ?(크기|용량) ?(표시|포맷)
keywords:
  - byte size 바이트 크기 용량
  - readable human pretty friendly 읽기 보기
optional: CONVERT file count number string print 파일 사람 쉽 쉬운 좋 수
result: readable human pretty friendly 읽기 보기
code: |
  def format_size(size: int) -> str:
      """Return a number of bytes in binary units, such as '1.5 KiB'. Raise ValueError if it is negative."""
      if size < 0:
          raise ValueError("size must not be negative")
      if size < 1024:
          return f"{size} B"
      value = float(size)
      for unit in ("KiB", "MiB", "GiB", "TiB", "PiB", "EiB"):
          value /= 1024
          if round(value, 1) < 1024:
              break
      return f"{value:.1f} {unit}"
tests: |
  def test_units():
      assert format_size(0) == "0 B"
      assert format_size(1023) == "1023 B"
      assert format_size(1536) == "1.5 KiB"
      assert format_size(5 * 1024**4) == "5.0 TiB"

  def test_rounding_moves_to_the_next_unit():
      assert format_size(1024**2 - 1) == "1.0 MiB"
