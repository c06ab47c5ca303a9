writing:
  en: Still writing…
  ko: 답변을 작성하고 있습니다…
slug_title:
  en: Make a URL slug
  ko: URL 슬러그 만들기
slug:
  en: Write a function for a URL slug from a title
  ko: 제목을 URL 슬러그로 변환하는 함수를 만들어 주세요
duration_title:
  en: Parse a duration
  ko: 기간을 초로 바꾸기
duration:
  en: Write a function to convert a duration such as 1h30m to seconds
  ko: 1h30m 같은 기간을 초로 변환하는 함수를 만들어 주세요
email_title:
  en: Check an email address
  ko: 이메일 주소 검사하기
email:
  en: Write a function to validate an email address
  ko: 이메일 주소 형식을 검사하는 함수를 만들어 주세요
steps:
  en: "{agent} is working"
  ko: "{agent} 작업 중"
latest_steps:
  en: "{agent} is working (latest steps)"
  ko: "{agent} 작업 중 (최근 단계)"
step_delegated:
  en: "{by} asks {to}: {skill}"
  ko: "{by} → {to} 작업 요청: {skill}"
step_tool:
  en: "{by} uses {name}"
  ko: "{by}: {name} 도구 사용"
step_tool_repeated:
  en: "{by} uses {name} ({times} times)"
  ko: "{by}: {name} 도구 사용 ({times}회)"
step_passed:
  en: "Round {round}: passed by {by}"
  ko: "{round}차 검토: 통과 ({by})"
step_rejected:
  en: "Round {round}: rejected by {by}"
  ko: "{round}차 검토: 반려 ({by})"
helpful:
  en: Helpful
  ko: 도움이 됐어요
not_helpful:
  en: Not helpful
  ko: 도움이 안 됐어요
