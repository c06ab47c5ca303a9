messages_left_out:
  en: "This thread is longer than I can pass on. The agent gets its beginning and its latest messages. Left out in between: {count}."
  ko: "스레드가 너무 길어 첫 메시지와 최근 메시지만 에이전트에게 전달합니다. 그 사이의 {count}개는 제외했습니다."
messages_cut:
  en: "The agent gets only the beginning of very long messages in this thread. Cut short: {count}."
  ko: "이 스레드의 아주 긴 메시지 {count}개는 앞부분만 에이전트에게 전달합니다."
files_left_out:
  en: "The agent gets this thread's latest files, and only the names of the older ones. Left out: {count}."
  ko: "이 스레드의 최근 파일만 에이전트에게 전달합니다. 오래된 파일 {count}개는 이름만 전달합니다."
closed:
  en: "I pass on a forwarded message or a canvas only when I can confirm that you may open the original. Left out: {count}."
  ko: "전달된 메시지와 캔버스는 요청하신 분이 원본을 열 수 있다고 확인될 때만 에이전트에게 전달합니다. {count}개는 제외했습니다."
no_transcript:
  en: "{name} was left out: Slack has no transcript of the clip yet."
  ko: "Slack에 아직 클립의 자막이 없어 {name} 파일은 제외했습니다."
