welcome:
  en: Type a request or paste a function. Alt-Enter adds a line, /new starts afresh, Ctrl-D leaves.
  ko: 요청을 입력하거나 함수를 붙여 넣으세요. 줄바꿈은 Alt-Enter, 새 대화는 /new, 끝내기는 Ctrl-D입니다.
new: {en: The next request starts a new conversation., ko: 다음 요청부터 새 대화를 시작합니다.}
empty:
  en: 'There is no request. Give one, as in: threadesk ask "Write a function that validates an email address"'
  ko: '요청이 없습니다. 예: threadesk ask "로그인 검증 함수를 만들어줘"'
not_an_id:
  en: That is not a run's id. `threadesk runs` lists them.
  ko: 실행 ID가 아닙니다. `threadesk runs`로 목록을 볼 수 있습니다.
until: {en: "Waiting for an answer until {deadline}.", ko: "{deadline}까지 답을 기다립니다."}
others:
  en: Waiting for someone else to decide. Ctrl-C stops the run.
  ko: 다른 사람의 결정을 기다립니다. Ctrl-C를 누르면 실행을 중지합니다.
decide: {en: "Approve (y) or reject (n)?", ko: 승인(y) / 거절(n)}
decide_or_change: {en: "Approve (y), reject (n) or request changes (c)?", ko: 승인(y) / 거절(n) / 수정 요청(c)}
decide_or_other: {en: "Approve (y), Reject (n), {others}?", ko: "승인(y), 거절(n), {others}"}
typed_early:
  en: This was typed before the question appeared. Press Enter to use it, or change it first.
  ko: 질문이 나오기 전에 입력한 내용입니다. 답으로 쓰려면 Enter를 누르고, 아니면 먼저 고치세요.
signed_in: {en: "Type y once you have signed in, unless the agent goes on by itself", ko: "로그인한 뒤에도 에이전트가 진행하지 않으면 y를 입력하세요"}
sign_in_value: {en: "Address or key (not shown) ", ko: "주소 또는 키(화면에 보이지 않음) "}
confirm: {en: "{action}? (y/n)", ko: "{action} (y/n)"}
type_it:
  en: Nothing was decided. Type one of the letters, then Enter; pasted text does not count.
  ko: 아직 결정하지 않았습니다. 글자를 직접 입력하고 Enter를 누르세요. 붙여 넣은 내용은 받지 않습니다.
comment: {en: "What should change? ", ko: "무엇을 고칠까요? "}
secret: {en: "Secret (not shown; Enter alone skips) ", ko: "비밀 값(화면에 보이지 않음, 건너뛰려면 Enter) "}
optional: {en: optional, ko: 선택 사항}
kind_number: {en: a number, ko: 숫자}
kind_integer: {en: a whole number, ko: 정수}
kind_boolean: {en: y/n, ko: y/n}
kind_choice: {en: choose one, ko: 하나 선택}
kind_choices: {en: "choose any, separated by commas", ko: 쉼표로 구분해 여러 개 선택}
kind_json: {en: JSON, ko: JSON}
file: {en: "File: {name} ({size:,} bytes)", ko: "파일: {name} ({size:,}바이트)"}
saved: {en: "Saved {path}", ko: "저장함: {path}"}
not_saved:
  en: "To save the files: threadesk runs {run} --save FOLDER"
  ko: "파일을 저장하려면: threadesk runs {run} --save 폴더"
left:
  en: "This run is {state}. Take it up with `threadesk ask --resume {run}` in a terminal, or with `threadesk web`."
  ko: "{state}입니다. 터미널에서 `threadesk ask --resume {run}` 또는 `threadesk web`으로 이어 가세요."
again: {en: "{action}: threadesk ask --resume {run}", ko: "{action}: threadesk ask --resume {run}"}
columns: {en: Run Started Console State Request, ko: 실행 시작 콘솔 상태 요청}
no_runs: {en: There are no runs yet., ko: 아직 실행 기록이 없습니다.}
serving:
  en: Whoever has this address acts as you. Ctrl-C ends this command.
  ko: 이 주소를 가진 사람은 누구나 내 권한으로 작업할 수 있습니다. 끝내려면 Ctrl-C를 누르세요.
parked:
  en: "Run {run} has posts that Slack does not take ({reason}). They are kept, and tried again."
  ko: "{run} 실행의 글을 Slack이 받지 않습니다({reason}). 보관했다가 다시 시도합니다."
as_approved: {en: The result is what was approved above., ko: 결과는 위에서 승인한 내용과 같습니다.}
