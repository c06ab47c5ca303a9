waiting: {en: Waiting on you, ko: 나를 기다리는 요청}
started: {en: What you started, ko: 내가 시작한 요청}
usage: {en: Your model use today (UTC), ko: 오늘(UTC) 내 모델 사용량}
nothing_waiting: {en: Nothing waits on you., ko: 기다리는 요청이 없습니다.}
more_waiting:
  en: More is waiting. Decide these, then refresh.
  ko: 더 있습니다. 위 요청을 처리한 뒤 새로 고쳐 주세요.
cannot_tell:
  en: "I cannot tell all that waits on you, because a look-up in Slack failed ({reason})."
  ko: "Slack 조회에 실패해({reason}) 기다리는 요청을 모두 확인할 수 없습니다."
stays: {en: This card stays here until you refresh., ko: 이 카드는 새로 고칠 때까지 여기에 남습니다.}
refresh: {en: Refresh, ko: 새로 고침}
nothing_started:
  en: Nothing yet. Mention me, send me a message, or type `/desk` and your request.
  ko: 아직 없습니다. 멘션이나 DM을 보내거나 `/desk` 뒤에 요청을 써 보세요.
too_long:
  en: Too long to show here. Read it whole, and decide, in its thread or in the copy that I sent you.
  ko: 너무 길어 여기에 보여 드릴 수 없습니다. 스레드나 보내 드린 사본에서 전체를 읽고 결정해 주세요.
from: {en: "From {user}", ko: "{user} 님의 요청"}
run: {en: "{state} · {when}", ko: "{state} · {when}"}
capped: {en: "{meter}: {spent} of {cap}", ko: "{meter}: {spent} / {cap}"}
uncapped: {en: "{meter}: {spent} (no cap)", ko: "{meter}: {spent} (한도 없음)"}
