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
  en: "I left out forwarded messages or canvases ({count}), because I cannot confirm that you may open the original. To include one, paste its text."
  ko: "원본을 열 수 있으신지 확인하지 못해 전달된 메시지나 캔버스 {count}개를 제외했습니다. 포함하려면 내용을 직접 붙여 넣어 주세요."
no_transcript:
  en: "{name} was left out: Slack has no transcript of the clip yet."
  ko: "Slack에 아직 클립의 자막이 없어 {name} 파일은 제외했습니다."
