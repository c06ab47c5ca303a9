# What Retry and Reopen bring along from the run that they repeat.
starts_over:
  en: "{user} asked for this again, so it starts over from the request."
  ko: "{user} 님이 다시 실행해, 요청부터 새로 시작합니다."
starts_over_with_answers:
  en: "{user} asked for this again, so it starts over from the request. Earlier answers and change requests come back only where {agent} asks exactly the same again, and I say so each time. No approval is carried over."
  ko: "{user} 님이 다시 실행해, 요청부터 새로 시작합니다. 이전의 답과 수정 요청은 {agent} 에이전트가 똑같이 물을 때만 다시 쓰고, 그때마다 알려 드립니다. 승인은 이어지지 않습니다."
answer_sent:
  en: "That is the same question as before, so I am sending the answer that {user} gave then:"
  ko: "전과 같은 질문이라, {user} 님이 그때 한 답을 다시 보냅니다:"
changes_sent:
  en: "That is the same proposal as before, so I am sending the changes that {user} asked for then:"
  ko: "전과 같은 제안이라, {user} 님이 그때 한 수정 요청을 다시 보냅니다:"
not_sent:
  en: "The agent did not ask the same this time, so I did not send what {user} wrote before. Give it again if it still applies:"
  ko: "에이전트가 이번에는 전과 다르게 물어, {user} 님이 전에 쓴 내용을 보내지 않았습니다. 여전히 필요하면 다시 입력해 주세요:"
approved_before:
  en: "{user} approved this same thing in the earlier run, so it may have been done already. Approving it again may do it twice."
  ko: "{user} 님이 이전 실행에서 같은 내용을 승인해, 이미 실행되었을 수 있습니다. 다시 승인하면 두 번 실행될 수 있습니다."
