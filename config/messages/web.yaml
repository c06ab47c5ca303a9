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

# The list.
waiting_on_you: {en: "Waiting on you ({count})", ko: "내 응답을 기다리는 작업 ({count})"}
search: {en: Search requests, ko: 요청 검색}
filter_state: {en: State, ko: 상태}
filter_agent: {en: Agent, ko: 에이전트}
any_state: {en: Any state, ko: 모든 상태}
any_agent: {en: Any agent, ko: 모든 에이전트}
searching: {en: Searching…, ko: 검색하는 중…}
no_matches: {en: No run matches., ko: 조건에 맞는 작업이 없습니다.}

# The box to write in.
attach: {en: Attach, ko: 첨부}
file_limits: {en: "Attach, paste or drop up to {count} files, {limit} together.", ko: "파일은 {count}개, 합계 {limit}까지 첨부하거나 붙여 넣거나 끌어다 놓을 수 있습니다."}
files_over_limit:
  en: "A message can carry at most {count} files, of {limit} together."
  ko: "메시지 하나에는 파일을 {count}개, 합계 {limit}까지만 첨부할 수 있습니다."
not_attached: {en: "{name} was not attached.", ko: "{name} 파일은 첨부하지 않았습니다."}
remove_file: {en: "Remove {name}", ko: "{name} 빼기"}
file_gone: {en: "{name} was left out: it is no longer stored.", ko: "{name} 파일은 더 이상 보관되어 있지 않아 제외했습니다."}
queued_reply: {en: Queued until the agent has finished, ko: 에이전트가 작업을 끝내면 전달됩니다}
queue_returned:
  en: The run was stopped before your reply was passed on, so its text is back in the box. Any files must be attached again.
  ko: 답장을 전달하기 전에 작업이 중지되어, 적으신 내용을 입력 칸에 되돌려 놓았습니다. 파일은 다시 첨부해 주세요.
card_first:
  en: Not sent. The card is waiting for your answer, and a message cannot give it. Answer the card first.
  ko: 보내지 않았습니다. 카드가 응답을 기다리고 있고, 메시지로는 답할 수 없습니다. 먼저 카드에 답해 주세요.
secret_first:
  en: Not sent. The card is waiting for a secret, which goes only into its own field.
  ko: 보내지 않았습니다. 카드가 비밀 값을 기다리고 있으며, 비밀 값은 카드의 입력 칸에만 넣을 수 있습니다.
send_again:
  en: Threadesk is answering again. Send your message once more; it will not be done twice.
  ko: Threadesk가 다시 응답합니다. 메시지를 한 번 더 보내 주세요. 두 번 처리되지 않습니다.
dismiss: {en: Close, ko: 닫기}

# Answers to "help", "status" and "agents", in the terminal too. They are plain text.
help:
  en: |-
    Threadesk hands your request to an agent, and asks you when the agent needs an answer or an approval.
    • Write what you need. A later message in the same conversation follows it up.
    • An approval is decided on its card, never by a message.
    • "status" lists your open requests, and "agents" the agents you can ask.
    • In a conversation, "stop" ends your request, and "reopen" runs it again if it expired or failed.
  ko: |-
    Threadesk는 요청을 에이전트에게 전달하고, 에이전트에게 답변이나 승인이 필요하면 물어봅니다.
    • 필요한 것을 적어 주세요. 같은 대화에 이어서 쓰면 후속 요청이 됩니다.
    • 승인은 메시지가 아니라 카드에서만 결정합니다.
    • "상태"는 진행 중인 요청을, "에이전트"는 요청할 수 있는 에이전트를 보여 줍니다.
    • 대화 안에서 "중지"는 요청을 끝내고, "다시 열기"는 만료되거나 실패한 요청을 다시 실행합니다.
open_runs: {en: "Your open requests: {count}", ko: "진행 중인 요청: {count}개"}
no_open_runs: {en: You have no open requests., ko: 진행 중인 요청이 없습니다.}
agent_list:
  en: 'Requests go to {default}. To ask another agent, begin with its name and a colon.'
  ko: '요청은 기본으로 {default}에게 전달됩니다. 다른 에이전트에게 요청하려면 이름과 콜론으로 시작하세요.'
agent_away: {en: not answering at present, ko: 지금은 응답하지 않습니다}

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
gone:
  en: Threadesk is still not answering. It has stopped, or moved to another port. Run `threadesk web` and open the address that it prints. Copy what you have typed first, since it stays in this tab.
  ko: Threadesk가 계속 응답하지 않습니다. 종료되었거나 다른 포트로 옮겨졌습니다. `threadesk web`을 실행하고 출력된 주소를 여세요. 적어 둔 내용은 이 탭에만 남으니 먼저 복사해 두세요.
no_answer:
  en: Threadesk did not answer. Try again; it will not be done twice.
  ko: Threadesk가 응답하지 않았습니다. 다시 시도해도 두 번 처리되지 않습니다.
fault:
  en: "Threadesk could not do that (HTTP {status}). Its log may say why."
  ko: "요청을 처리하지 못했습니다(HTTP {status}). Threadesk 로그를 확인해 주세요."
no_such_run: {en: There is no such run., ko: 해당 작업을 찾을 수 없습니다.}

# Answers, code, files and what was typed in a card.
copy: {en: Copy, ko: 복사}
copied: {en: Copied, ko: 복사함}
save: {en: Download, ko: 내려받기}
copy_code: {en: Copy code, ko: 코드 복사}
save_code: {en: Download code, ko: 코드 내려받기}
copy_answer: {en: Copy answer, ko: 답 복사}
save_answer: {en: Download answer, ko: 답 내려받기}
copy_file: {en: "Copy {name}", ko: "{name} 복사"}
not_copied:
  en: The browser did not allow copying. Select the text, or download it.
  ko: 브라우저가 복사를 허용하지 않았습니다. 글을 직접 선택하거나 내려받으세요.
as_approved: {en: The result is what was approved above. Show it, ko: 결과는 위에서 승인한 내용과 같습니다. 펼쳐 보기}
choose: {en: Choose…, ko: 선택…}
own_answer: {en: Or write your answer, ko: 또는 직접 답변}
typed_not_sent: {en: "You had written this, and it was not sent:", ko: "작성하셨지만 전달되지 않은 내용입니다."}
