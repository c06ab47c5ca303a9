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
