about:
  en: Hand work to agents, follow it in a thread, and approve the result.
  ko: 에이전트에게 일을 맡기고, 스레드에서 진행 상황을 보고, 결과를 승인하세요.
command:
  en: Send a request to an agent
  ko: 에이전트에게 요청 보내기
usage:
  en: "[request], status, cancel or help"
  ko: "[요청], 상태, 취소 또는 도움말"
shortcut:
  en: Send this message to an agent as your request
  ko: 이 메시지를 내 요청으로 에이전트에게 보냅니다
