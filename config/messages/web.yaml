# The web page. It also reads run.yaml, whose keys these must not repeat.
other_language: {en: 한국어, ko: English}
runs: {en: Runs, ko: 작업 목록}
no_runs: {en: No runs yet., ko: 아직 작업이 없습니다.}
older: {en: Show older runs, ko: 이전 작업 더 보기}
this_machine: {en: Local, ko: 로컬}
new_request: {en: New request, ko: 새 요청}
welcome: {en: "What do you need?", ko: "무엇을 맡기시겠어요?"}
agents:
  en: "Describe it below, or paste code. You can ask: {agents}."
  ko: "아래에 설명을 적거나 코드를 붙여 넣으세요. 요청할 수 있는 에이전트: {agents}"
your_request: {en: Your request, ko: 요청 내용}
follow_up: {en: Reply or follow up, ko: 답장 또는 후속 요청}
keys: {en: Ctrl+Enter or ⌘+Enter sends., ko: Ctrl+Enter 또는 ⌘+Enter로 보냅니다.}

# Prompts.
your_answer: {en: Your answer, ko: 답변}
answer_by: {en: "Answer by {deadline}.", ko: "{deadline}까지 답해 주세요."}
back: {en: Back, ko: 돌아가기}
optional: {en: (optional), ko: (선택)}
needs_words: {en: Write something first., ko: 먼저 내용을 입력해 주세요.}

# A run.
tree: {en: Delegation tree, ko: 위임 트리}
changes: {en: Changes since the round before, ko: 이전 회차에서 바뀐 부분}
download: {en: "Download {name} ({size} bytes)", ko: "{name} 내려받기 ({size}바이트)"}
time_working: {en: "Agents {time}", ko: "에이전트 작업 {time}"}
time_waiting: {en: "Waiting for people {time}", ko: "응답 대기 {time}"}
rounds: {en: "Reviews {count}", ko: "검증 {count}회"}
usage: {en: "Model calls {calls} · Tokens {tokens}", ko: "모델 호출 {calls}회 · 토큰 {tokens}개"}
cost: {en: "Cost {cost}", ko: "비용 {cost}"}
no_cost: {en: No cost reported, ko: 보고된 비용 없음}
milliseconds: {en: "{count} ms", ko: "{count}ms"}
seconds: {en: "{count} s", ko: "{count}초"}
minutes: {en: "{count} min", ko: "{count}분"}
hours: {en: "{count} h", ko: "{count}시간"}

# When something is wrong.
no_token: {en: This page needs its token, ko: 이 페이지를 열려면 토큰이 필요합니다}
wrong_token: {en: That token was not accepted, ko: 토큰이 맞지 않습니다}
get_token:
  en: Run `threadesk web` on the machine where Threadesk runs, and open the whole address that it prints.
  ko: Threadesk가 실행 중인 컴퓨터에서 `threadesk web`을 실행하고, 출력된 주소 전체를 여세요.
offline:
  en: Threadesk is not answering. This page will catch up when it is back.
  ko: Threadesk가 응답하지 않습니다. 다시 연결되면 이어서 보여 드립니다.
no_answer:
  en: Threadesk did not answer. Try again; it will not be done twice.
  ko: Threadesk가 응답하지 않았습니다. 다시 시도해도 두 번 처리되지 않습니다.
fault:
  en: "Threadesk could not do that (HTTP {status}). Its log may say why."
  ko: "요청을 처리하지 못했습니다(HTTP {status}). Threadesk 로그를 확인해 주세요."
no_such_run: {en: There is no such run., ko: 해당 작업을 찾을 수 없습니다.}
