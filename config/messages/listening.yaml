# Shown only to the person who wrote.
needs_mention:
  en: Other people are talking in this thread, so I did not take that as a request. Mention me, or edit the mention into that message. You can answer my questions without one.
  ko: 이 스레드에서는 다른 분들도 대화 중이라 방금 글을 요청으로 받지 않았습니다. 저를 멘션하거나 그 글을 수정해 멘션을 넣어 주세요. 제 질문에 답할 때는 멘션이 필요 없습니다.
company_unknown:
  en: Slack did not tell me who else is talking in this thread, so I did not take that as a request. Mention me when you want me.
  ko: 이 스레드에서 누가 대화 중인지 Slack에서 확인하지 못해 방금 글을 요청으로 받지 않았습니다. 제가 필요하면 멘션해 주세요.
not_your_question:
  en: "If that was for me: only {user}, who made the request, can answer my question, so I did not pass it on. They can repeat your answer. To start a request of your own, mention me."
  ko: "제게 하신 말씀이라면, 제 질문에는 요청한 {user} 님만 답할 수 있어 전달하지 않았습니다. 그분이 같은 내용으로 답하시면 됩니다. 따로 요청하시려면 저를 멘션해 주세요."
question_still_open:
  en: I took that as a command, so the question is still open. To answer with that very word, put it in quotation marks.
  ko: 명령으로 받았으므로 질문은 아직 열려 있습니다. 그 낱말로 답하시려면 따옴표로 감싸 주세요.
nothing_to_reopen:
  en: Your latest request here has not expired or failed, so there is nothing to reopen. For an earlier one, press the button in its thread.
  ko: 이곳의 가장 최근 요청은 만료되거나 실패하지 않아 다시 열 것이 없습니다. 이전 요청은 그 스레드의 버튼을 눌러 주세요.
no_request_to_reopen:
  en: You have no request here to reopen.
  ko: 이곳에는 다시 열 요청이 없습니다.
reopened:
  en: "Reopened: {request}"
  ko: "다시 열었습니다: {request}"
