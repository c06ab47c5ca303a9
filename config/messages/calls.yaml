# The forms on an approval's card: each one's button, what it does, and its submit button.
answer: {en: Answer…, ko: 답하기…}
answer_about:
  en: ⚠ Sending an answer counts as approving. The agent may take any words for a yes, even "no". To refuse, go back and press Reject.
  ko: ⚠ 답을 보내면 승인한 것으로 처리됩니다. 에이전트는 "아니요"를 포함해 어떤 글이든 동의로 받아들일 수 있습니다. 거절하려면 돌아가서 거절을 누르세요.
answer_submit: {en: Approve and send, ko: 승인하고 보내기}
edit: {en: Edit, ko: 수정}
edit_about:
  en: The tool runs with the arguments as you leave them here. One that is not listed stays as it is.
  ko: 도구는 여기에 남긴 값으로 실행됩니다. 목록에 없는 인수는 그대로 유지됩니다.
edit_submit: {en: Approve as edited, ko: 수정한 대로 승인}
decide_each: {en: Decide one by one…, ko: 하나씩 결정…}
decide_each_about:
  en: Only the calls that you approve will run. They are numbered as on the card.
  ko: 승인한 호출만 실행됩니다. 번호는 카드와 같습니다.
decide_each_submit: {en: Send decisions, ko: 결정 보내기}
reject_with_reason: {en: Reject with reason…, ko: 사유와 함께 거절…}
reject_with_reason_about: {en: Nothing on this card will run., ko: 이 카드의 어떤 것도 실행되지 않습니다.}
reject_with_reason_submit: {en: Reject, ko: 거절}
correct: {en: "That's wrong", ko: 결과가 틀려요}
correct_about:
  en: Enter the right value, with text in quotes, or the name of the error that it should raise. Leave the others empty. Each entry becomes an example, and the work is checked again. Nothing is approved.
  ko: 올바른 값(문자열은 따옴표 안에)이나 발생해야 할 오류의 이름을 적고, 맞는 결과는 비워 두세요. 적은 내용을 예시로 삼아 다시 검증하며, 승인되지는 않습니다.
correct_submit: {en: Check again, ko: 다시 검증}

# Their fields.
answer_label: {en: Answer, ko: 답}
answer_hint:
  en: It is sent as text. A JSON object or list is sent as data.
  ko: 글로 전달됩니다. JSON 객체나 배열은 데이터로 전달됩니다.
reason_label: {en: Reason, ko: 사유}
reason_hint:
  en: It goes to the agent, and stays on the card and in the audit trail.
  ko: 에이전트에게 전달되며, 카드와 감사 기록에 남습니다.
reason_for_record_label: {en: Reason, ko: 사유}
reason_for_record_hint:
  en: It stays on the card and in the audit trail. This agent is told only that you said no.
  ko: 카드와 감사 기록에 남습니다. 이 에이전트에게는 거절했다는 것만 전달됩니다.
reason_if_rejected_label: {en: why you reject it, ko: 거절 사유}
reason_if_rejected_hint: {en: Only if you reject it., ko: 거절할 때만 적으세요.}
words_label: {en: answer or reason, ko: 답 또는 사유}
words_hint:
  en: With Approve, this is sent as the answer, and the agent may take any words for a yes. With Reject, it is the reason.
  ko: 승인하면 답으로 전달되며, 에이전트는 어떤 글이든 동의로 받아들일 수 있습니다. 거절하면 사유가 됩니다.
reason_without_rejection:
  en: A reason goes only with a rejection. Choose Reject, or leave this empty.
  ko: 사유는 거절할 때만 적을 수 있습니다. 거절을 고르거나 비워 두세요.
nothing_corrected:
  en: Fill in at least one field, or go back if every result is right.
  ko: 한 칸 이상 적어 주세요. 모든 결과가 맞다면 돌아가시면 됩니다.
