# Refusals at a limit. docs/configuration.md lists the limits.
too_long:
  en: "That has {length} characters, and the limit is {limit}, so I did not take it. Send less, or attach a file."
  ko: "{length}자여서 한도({limit}자)를 넘어 받지 않았습니다. 줄여서 보내거나 파일로 첨부해 주세요."
too_large:
  en: "That is over the limit of {limit}, so it was not taken."
  ko: "크기가 한도({limit})를 넘어 받지 않았습니다."
too_deep:
  en: "That is nested more than {limit} levels deep, so it was not taken."
  ko: "중첩 깊이가 한도({limit}단계)를 넘어 받지 않았습니다."
not_json:
  en: The request is not valid JSON.
  ko: 요청이 올바른 JSON이 아닙니다.
too_fast:
  en: "I did not start this: you have reached the limit of {limit} new requests a minute. Send it again in {seconds} s. You can still answer, decide and stop."
  ko: "새 요청 한도(분당 {limit}건)에 도달해 시작하지 않았습니다. {seconds}초 뒤에 다시 보내 주세요. 답변, 결정, 중지는 계속할 수 있습니다."
too_many_open:
  en: "I did not start this: you have reached the limit of {limit} open requests. Finish or stop one, then send it again."
  ko: "진행 중인 요청이 한도({limit}건)에 도달해 시작하지 않았습니다. 하나를 끝내거나 중지한 뒤 다시 보내 주세요."
queue_full:
  en: "I did not keep this reply: the limit of {limit} replies waiting behind one request is reached. Send it again once the agent has answered, or stop the request."
  ko: "한 요청 뒤에 대기할 수 있는 답글 한도({limit}개)에 도달해 이 답글은 받지 않았습니다. 에이전트가 답한 뒤 다시 보내거나 요청을 중지해 주세요."
no_database:
  en: Threadesk cannot use its database right now; the disk may be full or the server down. Try again shortly.
  ko: 지금은 Threadesk가 데이터베이스를 쓸 수 없습니다. 디스크가 가득 찼거나 서버가 멈췄을 수 있습니다. 잠시 뒤 다시 시도해 주세요.
