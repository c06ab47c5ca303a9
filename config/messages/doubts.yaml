which:
  en: "I don't want to guess what you meant here:\n\n{words}\n\nWhich should hold?"
  ko: "다음 내용은 뜻이 분명하지 않아 여쭙니다.\n\n{words}\n\n어느 쪽이 맞나요?"
contradict:
  en: "These examples give one call different results:\n\n{words}\n\nWhich is right?"
  ko: "다음 예시는 같은 호출에 서로 다른 결과를 기대합니다.\n\n{words}\n\n어느 쪽이 맞나요?"
differs:
  en: "This differs from your earlier example, and may only tell what the code does now:\n\n{words}\n\nWhich should hold?"
  ko: "다음 내용은 앞서 주신 예시와 다른데, 현재 동작을 알려 주신 것일 수도 있습니다.\n\n{words}\n\n어느 쪽이 맞나요?"
unread:
  en: "This looks like an example, but I can't tell what result you expect:\n\n{words}"
  ko: "다음 내용은 예시로 보이지만 어떤 결과를 기대하시는지 알 수 없습니다.\n\n{words}"
many:
  en: "{count} things in your message look like examples, and I can't be sure how to read them:\n\n{words}\n\nHow shall we settle them?"
  ko: "예시로 보이지만 뜻이 분명하지 않은 내용이 {count}개 있습니다.\n\n{words}\n\n어떻게 할까요?"
more:
  en: "Questions after this one: {count}."
  ko: 남은 질문은 {count}개입니다.
type_one:
  en: "What result do you expect here?\n\n{words}"
  ko: "다음 내용에서 기대하시는 결과는 무엇인가요?\n\n{words}"
type_all:
  en: "Please send these again, one to a line:\n\n{words}"
  ko: "다음 내용을 한 줄에 하나씩 다시 보내 주세요.\n\n{words}"
again:
  en: "I found no example in that reply. I'm still unsure about:\n\n{words}"
  ko: "답글에서 예시를 찾지 못했습니다. 아직 분명하지 않은 내용은 다음과 같습니다.\n\n{words}"
unsettled:
  en: "I stopped without a review, because I still can't read this. The rest of your message is kept.\n\n{words}"
  ko: "다음 내용을 끝내 읽지 못해 검증하지 않고 멈춥니다. 메시지의 나머지 내용은 기억해 두겠습니다.\n\n{words}"
form:
  en: Reply in the form `{call} == result` or `{call} raises ValueError`, with text in quotes.
  ko: "`{call} == 결과` 또는 `{call} raises ValueError` 형태로 답해 주세요. 문자열은 따옴표로 감싸 주세요."
any_call:
  en: function(input)
  ko: 함수(입력)
left_out:
  en: "Not taken as an example, so not checked:\n\n{words}"
  ko: "다음 내용은 예시로 보지 않았으며, 확인하지 않습니다.\n\n{words}"
reading:
  en: Reading {number}
  ko: 해석 {number}
in_turn:
  en: Each, one call after another
  ko: 호출할 때마다 차례로
type_it:
  en: I'll type the right value
  ko: 올바른 값 직접 입력
not_example:
  en: That is not an example
  ko: 예시가 아닙니다
leave_rest:
  en: Leave out this and the rest
  ko: 이것과 나머지 모두 제외
one_by_one:
  en: Ask me one by one
  ko: 하나씩 확인
retype:
  en: I'll type them again
  ko: 다시 입력
none_is_example:
  en: None is an example
  ko: 모두 예시가 아닙니다
