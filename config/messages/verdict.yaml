# The parts of a verdict that no single check words, and the verdict "could not check".
unchecked:
  en: "{by} · round {round} · could not check"
  ko: "{by} · {round}차 검증 · 확인 불가"
step_unchecked:
  en: "Round {round}: {by} could not check"
  ko: "{round}차 검토: 확인 불가 ({by})"
missing:
  en: "The sandbox lacks what this code needs: {names}. That is no fault of the code."
  ko: "코드에 필요한 것이 샌드박스에 없습니다: {names}. 코드의 잘못은 아닙니다."
uncalled:
  en: "No example or test calls {names}, so an example is needed."
  ko: "호출하는 예시나 테스트가 없어 예시가 필요합니다: {names}"
risks:
  en: "⚠️ Risks:"
  ko: "⚠️ 위험 요소:"
nothing_to_review:
  en: "There is no top-level function or class to review."
  ko: "검증할 최상위 함수나 클래스가 없습니다."

# The checks that can reject.
check_syntax: {en: syntax, ko: 문법}
check_function: {en: function, ko: 검증 대상}
check_docstring: {en: docstring, ko: docstring}
check_naming: {en: naming, ko: 이름}
check_exceptions: {en: exceptions, ko: 예외 처리}
check_unfinished: {en: unfinished, ko: 미완성}
check_bugs: {en: bugs, ko: 버그}
check_execution: {en: execution, ko: 실행}
