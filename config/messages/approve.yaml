# `threadesk approve`.
waiting: {en: "Waiting for a decision (key {key}). Ctrl-C withdraws the request.", ko: "결정을 기다립니다(키 {key}). Ctrl-C를 누르면 요청을 철회합니다."}
retrying:
  en: "The bot at {url} is not available ({cause}). Trying again."
  ko: "{url}의 봇을 지금 사용할 수 없습니다({cause}). 다시 시도합니다."

approved: {en: "Approved by {who}.", ko: "{who} 님이 승인했습니다."}
rejected: {en: "Rejected by {who}.", ko: "{who} 님이 거절했습니다."}
expired: {en: The request has expired., ko: 요청이 만료되었습니다.}
withdrawn: {en: The request was withdrawn., ko: 요청이 철회되었습니다.}
failed: {en: The request could not be put to anyone., ko: 요청을 전달하지 못했습니다.}
reason: {en: "Reason: {text}", ko: "이유: {text}"}
comment: {en: "Comment: {text}", ko: "의견: {text}"}

not_withdrawn:
  en: The request could not be withdrawn, so its card may stay open until its deadline.
  ko: 요청을 철회하지 못했습니다. 카드가 기한까지 열려 있을 수 있습니다.
already_ended:
  en: "Interrupted. The request had already ended ({status}), so it was not withdrawn."
  ko: "중단했습니다. 요청이 이미 끝나서({status}) 철회하지 않았습니다."

unreachable:
  en: "Gave up on reaching the bot at {url} ({cause}). Check THREADESK_URL, and that the bot is running."
  ko: "{url}의 봇에 연결하지 못했습니다({cause}). THREADESK_URL과 봇의 실행 여부를 확인하세요."
still_limited:
  en: "Gave up, because this caller is still over its limits at {url} ({cause})."
  ko: "이 호출자가 {url}의 한도를 계속 넘고 있어 그만둡니다({cause})."
overdue:
  en: Gave up, because the request is still pending well past its deadline. See the bot's log.
  ko: 기한이 한참 지났는데도 요청이 끝나지 않아 그만둡니다. 봇의 로그를 확인하세요.
error: {en: "The bot at {url} answered with an error ({cause}).", ko: "{url}의 봇이 오류로 응답했습니다({cause})."}
malformed:
  en: "What {url} sent is not an answer to this request. Check that THREADESK_URL is the bot's address."
  ko: "{url}의 응답은 이 요청에 대한 답이 아닙니다. THREADESK_URL이 봇의 주소인지 확인하세요."
unknown_status:
  en: "The bot gave a status that this command does not know ({status}). It does not count as an approval."
  ko: "봇이 알 수 없는 상태({status})로 응답했습니다. 승인으로 보지 않습니다."

refused: {en: "The request was refused ({cause})", ko: "요청이 거부되었습니다({cause})"}
refused_token:
  en: The bot refused THREADESK_TOKEN. It must equal the bot's THREADESK_TOKEN_FROM_<NAME> for this caller.
  ko: 봇이 THREADESK_TOKEN을 거부했습니다. 봇에 설정한 이 호출자의 THREADESK_TOKEN_FROM_<NAME>과 같아야 합니다.
no_api:
  en: "{url} takes no requests. Check THREADESK_URL, and that the bot's bot.yaml has `callers`."
  ko: "{url}에서 요청을 받지 않습니다. THREADESK_URL과 봇의 bot.yaml에 `callers`가 있는지 확인하세요."
redirect:
  en: "{url} redirects ({cause}), and the token is not sent on. Set THREADESK_URL to the final address."
  ko: "{url}에서 다른 주소로 넘기지만({cause}) 토큰은 넘기지 않습니다. THREADESK_URL을 최종 주소로 설정하세요."
tls:
  en: "No secure connection to {url} ({cause}). Check THREADESK_URL; SSL_CERT_FILE can name your own CA."
  ko: "{url}에 안전하게 연결할 수 없습니다({cause}). THREADESK_URL을 확인하세요. 자체 CA는 SSL_CERT_FILE로 지정합니다."

no_url:
  en: Set THREADESK_URL to the bot's address, such as https://desk.example.com
  ko: "THREADESK_URL을 봇의 주소로 설정하세요. 예: https://desk.example.com"
bad_url:
  en: THREADESK_URL must be an http:// or https:// address in ASCII, with no password or query.
  ko: THREADESK_URL은 비밀번호와 쿼리가 없는 ASCII 문자의 http:// 또는 https:// 주소여야 합니다.
bad_proxy:
  en: HTTPS_PROXY or HTTP_PROXY is not an address such as http://proxy.example.com:3128
  ko: HTTPS_PROXY 또는 HTTP_PROXY가 http://proxy.example.com:3128 같은 주소가 아닙니다.
no_token:
  en: Set THREADESK_TOKEN to this caller's token, which the bot has as THREADESK_TOKEN_FROM_<NAME>.
  ko: THREADESK_TOKEN을 이 호출자의 토큰(봇의 THREADESK_TOKEN_FROM_<NAME>)으로 설정하세요.
bad_token:
  en: THREADESK_TOKEN must be one line of printable ASCII.
  ko: THREADESK_TOKEN은 출력 가능한 ASCII 문자 한 줄이어야 합니다.
no_text:
  en: 'There is nothing to approve. Say what it is, as in: threadesk approve "Deploy 1.4.2?"'
  ko: '승인할 내용이 없습니다. 예: threadesk approve "1.4.2를 배포할까요?"'
long_text:
  en: "The text is over the limit of {most:,} characters. Attach it with --file."
  ko: "본문이 한도인 {most:,}자를 넘습니다. --file로 첨부하세요."
bad_key: {en: "--key must have 1 to {most} characters.", ko: "--key는 1자 이상 {most}자 이하여야 합니다."}
not_utf8: {en: "{name} is not UTF-8 text.", ko: "{name}: UTF-8 텍스트가 아닙니다."}
unreadable: {en: "Cannot read {name}: {cause}.", ko: "{name} 파일을 읽을 수 없습니다: {cause}."}
many_files: {en: "A request can have at most {most} files.", ko: "파일은 {most}개까지 첨부할 수 있습니다."}
large_file:
  en: "{name} is too large: the files of a request can have about 3 MB together."
  ko: "{name} 파일이 너무 큽니다. 한 요청의 파일은 모두 합쳐 약 3MB까지입니다."
large_request:
  en: The request is too large. Its text and files can have about 3 MB together.
  ko: 요청이 너무 큽니다. 본문과 파일은 모두 합쳐 약 3MB까지입니다.
