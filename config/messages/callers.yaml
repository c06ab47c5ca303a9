# Requests that a program makes through the HTTP API. {agent} is the caller's name.
root:
  en: "{agent} asks. Its files and the card are in this thread."
  ko: "{agent}의 요청입니다. 파일과 카드는 이 스레드에 있습니다."
withdrawn:
  en: "{agent} has withdrawn this request."
  ko: "{agent}: 이 요청을 철회했습니다."
expired:
  en: "The time to decide has passed, so this has expired. {agent} must ask anew."
  ko: "결정 기한이 지나 만료되었습니다. 필요하면 {agent}에서 새로 요청해야 합니다."
not_collected:
  en: "{user} approved, but {agent} did not collect the approval in time, so it has lapsed. {agent} must ask anew."
  ko: "{user} 님이 승인했지만 {agent}에서 제때 받아 가지 않아 효력이 없어졌습니다. 필요하면 새로 요청해야 합니다."
words_only:
  en: "Only words can be passed to {agent}, so that reply was not sent. Please answer in words, without a file."
  ko: "{agent}에는 글만 전달할 수 있어 이 답글은 보내지 않았습니다. 파일 없이 글로 답해 주세요."
