over_limit:
  en: "I did not start this: the channel has reached its limit of {limit} a minute. For the next minute I will skip further messages from this sender that are over the limit, without a reply. To start one anyway, choose “Send to Threadesk” in its menu."
  ko: "이 채널의 한도(분당 {limit}건)에 도달해 이 메시지는 시작하지 않았습니다. 앞으로 1분 동안 같은 발신자의 메시지가 한도를 넘으면 답글 없이 건너뜁니다. 그래도 시작하려면 메시지 메뉴에서 “Send to Threadesk”를 선택해 주세요."
sent:
  en: Sent as your request. I will answer in that message's thread.
  ko: 요청으로 보냈습니다. 그 메시지의 스레드에 답하겠습니다.
busy:
  en: You already have a request under way in that thread, so I did not send this. Reply there, or stop it first.
  ko: 그 스레드에 진행 중인 요청이 있어 이 메시지는 보내지 않았습니다. 스레드에 답글을 달거나 먼저 요청을 중지해 주세요.
nothing_to_send:
  en: That message has no text or file that I can send.
  ko: 그 메시지에는 보낼 수 있는 글이나 파일이 없습니다.
cannot_post:
  en: "I cannot post in that conversation ({reason}), so nothing was started. Invite me with `/invite` {bot}, or paste the message into a direct message to me."
  ko: "그 대화에는 글을 올릴 수 없어({reason}) 아무것도 시작하지 않았습니다. `/invite` {bot} 명령으로 초대하거나 메시지를 DM에 붙여 넣어 주세요."
unchecked:
  en: Slack did not tell me in time whether I can post there, so nothing was started. Please try again.
  ko: 그곳에 글을 올릴 수 있는지 Slack에서 제때 확인하지 못해 아무것도 시작하지 않았습니다. 다시 시도해 주세요.
thread_unreadable:
  en: I could not read the earlier messages of this thread ({reason}), so the agent gets only yours.
  ko: 이 스레드의 이전 메시지를 읽지 못해({reason}) 에이전트에게는 방금 보내신 메시지만 전달합니다.
