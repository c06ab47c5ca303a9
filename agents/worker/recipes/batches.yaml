label: {en: list in chunks of a given size, ko: 리스트를 일정 크기로 나누기}
function: chunked
triggers:
  - (splits?|breaks?) (list|iterable) into (chunks|batches)( of (size )?n| of given size)?
  - chunks? list
  - (리스트|목록)[을를]? ?(n ?개씩|일정한? 크기로|청크로) ?(나누는|나누기|자르는|분할(하는)?)
keywords:
  - chunk batch piece 청크 묶음 개씩 크기
  - list iterable array 리스트 목록 배열
optional: split break divide cut size fixed equal n 나누 나눠 자르 잘라 쪼개 분할 일정
confirm: true
code: |
  from collections.abc import Iterable
  from itertools import islice


  def chunked(items: Iterable, size: int) -> list[list]:
      """Return the items in lists of the given size; the last may be shorter. Raise ValueError if size is below 1."""
      if size < 1:
          raise ValueError("size must be at least 1")
      remaining = iter(items)
      return list(iter(lambda: list(islice(remaining, size)), []))
tests: |
  import pytest

  def test_chunked():
      assert chunked(range(5), 2) == [[0, 1], [2, 3], [4]]
      assert chunked([], 3) == []

  def test_bad_input_is_refused():
      with pytest.raises(ValueError):
          chunked([1], 0)
