# Getting a request or an answer to an agent, and its result back.
outage:
  en: "I cannot reach {agent} ({reason}). I will keep trying, and you need do nothing."
  ko: "{agent}에 연결할 수 없습니다({reason}). 계속 시도하고 있으니 기다리시면 됩니다."
recovered:
  en: "{agent} can be reached again."
  ko: "{agent}에 다시 연결되었습니다."
