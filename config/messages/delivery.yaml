# Getting a request or an answer to an agent, and its result back.
outage:
  en: "I cannot reach {agent} ({reason}). I will keep trying, and you need do nothing."
  ko: "{agent}에 연결할 수 없습니다({reason}). 계속 시도하고 있으니 기다리시면 됩니다."
recovered:
  en: "{agent} can be reached again."
  ko: "{agent}에 다시 연결되었습니다."
went_on:
  en: "{agent} had stopped waiting before your answer went out, so I did not send it."
  ko: "답을 보내기 전에 {agent}이(가) 기다리기를 그만두어, 답을 보내지 않았습니다."
still_paused:
  en: "{agent} did not cancel its task, which is still paused there. I will send it no answer."
  ko: "{agent}이(가) 작업을 취소하지 않아, 작업이 그쪽에 멈춘 채 남아 있습니다. 어떤 답도 보내지 않습니다."
request_changed:
  en: A file of this request changed after it was approved, so nothing was sent. It needs a new approval.
  ko: 승인한 뒤에 이 요청의 파일이 바뀌어 아무것도 보내지 않았습니다. 다시 승인을 받아야 합니다.
file_changed:
  en: "{name} was left out: it is not the file that was approved."
  ko: "{name} 파일은 승인된 파일과 달라서 빼고 보냈습니다."
