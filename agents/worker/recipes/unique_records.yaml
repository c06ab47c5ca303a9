label: {en: "records without duplicates, by key", ko: 키 기준으로 레코드 중복 제거}
function: unique_by
triggers:
  - (dedupes?|de ?duplicates?|removes? duplicates?( from)?) (list of )?(records|dicts|dictionaries|rows) by (key|field)
  - (딕셔너리 리스트에서 )?키를? ?기준으로 ?중복을? ?제거(하는)?
keywords:
  - duplicate dedupe deduplicate dedup unique 중복
  - key field 키 필드
optional: DICT remove drop list record row 기준 제거 없애 레코드 리스트
code: |
  def unique_by(records: list[dict], key: str) -> list[dict]:
      """Return the first record for each value of the key, in their order."""
      first = {}
      for record in records:
          first.setdefault(record[key], record)
      return list(first.values())
tests: |
  def test_unique_by():
      assert unique_by([{"id": 2, "v": "a"}, {"id": 1}, {"id": 2, "v": "b"}], "id") == [{"id": 2, "v": "a"}, {"id": 1}]
      assert unique_by([], "id") == []
