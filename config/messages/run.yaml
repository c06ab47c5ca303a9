# Notices in a thread.
queued:
  en: Got it. I will pass that on when the agent has finished. It does not answer anything that the agent asks meanwhile.
  ko: 받았습니다. 에이전트가 작업을 끝내면 전달하겠습니다. 그 사이 에이전트가 묻는 것에 대한 답으로는 쓰지 않습니다.
queued_behind_retry:
  en: Got it. That waits behind the request above, so press Retry or Stop there.
  ko: 받았습니다. 위 요청 다음에 전달되니, 위에서 다시 시도 또는 중지를 눌러 주세요.
typed_early:
  en: That was written before the question appeared, so I did not send it. Reply again, or press the button on the question to use it.
  ko: 질문이 올라오기 전에 쓰신 글이라 보내지 않았습니다. 다시 답하시거나, 질문에 있는 버튼을 눌러 그 글을 답으로 보내세요.
context_abandoned:
  en: "{agent} cannot go on in a conversation where it was left waiting, so your next request here starts a new one."
  ko: "{agent}: 답을 기다리다 끝난 대화는 이어 갈 수 없어, 여기서의 다음 요청은 새 대화로 시작합니다."
rejected_by_cancelling:
  en: "{agent} offers no safe way to say no, so I am cancelling its task."
  ko: "{agent}: 거절을 안전하게 전할 방법이 없어 작업을 취소합니다."
pause_closed:
  en: "{agent} had stopped waiting, so the answer had no effect. What it did instead follows."
  ko: "{agent}: 이미 기다리기를 끝낸 뒤여서 답이 반영되지 않았습니다. 그 뒤의 결과를 이어서 전합니다."
use_the_buttons:
  en: A reply does not decide this, and I did not pass it on. Please use the buttons above.
  ko: 답글로는 결정되지 않으며, 전달하지 않았습니다. 위의 버튼을 눌러 주세요.
file_too_large:
  en: "{name} was left out: it is over the limit of {limit}."
  ko: "{name} 파일은 한도({limit})를 넘어 제외했습니다."
file_elsewhere:
  en: "{name} was left out: it is not stored in Slack. Upload the file itself."
  ko: "{name} 파일은 Slack에 저장된 것이 아니어서 제외했습니다. 파일을 직접 올려 주세요."
file_unreadable:
  en: "{name} was left out: it could not be downloaded ({reason})."
  ko: "{name} 파일은 내려받지 못해 제외했습니다({reason})."
file_blocked:
  en: "{name} was left out: its address is a private one, or not a web address."
  ko: "{name} 파일은 주소가 사설망이거나 웹 주소가 아니어서 제외했습니다."
file_surplus:
  en: "{name} was left out: an answer can bring at most {limit} files."
  ko: "{name} 파일은 답 하나에 {limit}개까지만 받을 수 있어 제외했습니다."
secret_in_thread:
  en: I did not keep that reply or pass it on. A secret goes only into the dialog behind the button. If you typed one here, delete the message and replace the secret.
  ko: 이 답글은 저장하지도 전달하지도 않았습니다. 비밀 값은 버튼을 눌러 나오는 창에만 입력하세요. 여기에 적으셨다면 메시지를 지우고 그 값을 교체해 주세요.
secret_lost:
  en: Threadesk restarted before the secret was sent, and never stores one. Please enter it again.
  ko: 비밀 값을 보내기 전에 Threadesk가 재시작되었습니다. 비밀 값은 저장하지 않으므로 다시 입력해 주세요.
refused_on_leave:
  en: "{agent} is on leave (archived). Its owner must bring it back; then press Retry."
  ko: "{agent}: 휴직(보관) 상태입니다. 소유자가 복귀시킨 뒤 다시 시도를 눌러 주세요."
refused_asleep:
  en: "{agent} is stopped, and set not to wake by itself. Start it, or turn on its automatic waking; then press Retry."
  ko: "{agent}: 퇴근 상태이고 자동 출근이 꺼져 있습니다. 직접 출근시키거나 자동 출근을 켠 뒤 다시 시도를 눌러 주세요."
refused_waking:
  en: "{agent} is still waking up. Press Retry in a minute."
  ko: "{agent}: 아직 깨어나는 중입니다. 잠시 뒤 다시 시도를 눌러 주세요."
refused_rate_limited:
  en: "{agent} is getting too many calls, and waiting did not help. Press Retry in a minute."
  ko: "{agent}: 호출이 너무 많아 기다려도 받아 주지 않았습니다. 잠시 뒤 다시 시도를 눌러 주세요."
refused_credentials:
  en: "{agent} refused Threadesk's credential ({reason}). Whoever runs Threadesk must fix it; then press Retry."
  ko: "{agent}: Threadesk의 자격 증명을 거부했습니다({reason}). 운영자가 고친 뒤 다시 시도를 눌러 주세요."
refused_version:
  en: "{agent} does not speak the A2A version that its card states ({reason}). Once that is fixed, press Retry."
  ko: "{agent}: 카드에 적힌 A2A 버전으로 응답하지 않습니다({reason}). 고친 뒤 다시 시도를 눌러 주세요."
over_person_budget:
  en: "Stopped: your daily cap on model {meter} ({cap}) is used up. It starts afresh at midnight UTC."
  ko: "중지했습니다. 개인별 하루 모델 한도({meter} {cap})를 다 썼습니다. UTC 자정에 초기화됩니다."
over_channel_budget:
  en: "Stopped: this channel's daily cap on model {meter} ({cap}) is used up. It starts afresh at midnight UTC."
  ko: "중지했습니다. 이 채널의 하루 모델 한도({meter} {cap})를 다 썼습니다. UTC 자정에 초기화됩니다."
slow:
  en: Still working. The answer will arrive in this thread.
  ko: 아직 작업 중입니다. 답은 이 스레드로 보내 드립니다.
start_unchecked:
  en: I could not check with Slack whether you may start work ({reason}), so nothing was sent. The app needs the scope `users:read`, and `usergroups:read` for groups.
  ko: 요청 권한을 Slack에서 확인하지 못해({reason}) 아무것도 보내지 않았습니다. 앱에 `users:read` 권한이, 그룹을 쓰면 `usergroups:read` 권한도 필요합니다.
approvers_unchecked:
  en: I could not check with Slack who may approve ({reason}). Until I can, their clicks are refused.
  ko: 승인자를 Slack에서 확인하지 못했습니다({reason}). 확인될 때까지는 승인을 받을 수 없습니다.
too_few_approvers:
  en: "As things stand, this cannot be approved. Approvals needed: {needed}. People who may give one: {count}. The policy or its groups must change."
  ko: "지금은 승인할 수 없습니다. 승인은 {needed}명이 해야 하는데, 할 수 있는 사람은 {count}명입니다. 정책이나 그룹을 바꿔야 합니다."
gate_rejected:
  en: The request was not sent to {agent}.
  ko: 요청을 {agent} 에이전트에게 보내지 않았습니다.
changed_meanwhile:
  en: "{agent} changed what it asks before your answer went out, so I did not send it."
  ko: "답을 보내기 전에 {agent}의 요청 내용이 바뀌어, 답을 보내지 않았습니다."
reminder:
  en: "Reminder for {user}: this is waiting for you until {deadline}."
  ko: "{user} 님, 이 요청이 {deadline}까지 답을 기다리고 있습니다."
escalated:
  en: "{user}: this is still undecided, so you may now decide it too, until {deadline}."
  ko: "{user} 님, 아직 결정되지 않아 이제 {deadline}까지 직접 결정하실 수 있습니다."
reopened:
  en: Reopened by {user}.
  ko: "{user} 님이 다시 열었습니다."
stopped:
  en: Stopped by {user}.
  ko: "{user} 님이 중지했습니다."
stopped_by_deletion:
  en: Stopped, because the request of {user} was deleted.
  ko: "{user} 님의 요청이 삭제되어 중지했습니다."
stopped_with_queue:
  en: "Stopped by {user}. Replies that were waiting, and are now not sent: {count}."
  ko: "{user} 님이 중지했습니다. 대기 중이던 답글 {count}개는 보내지 않습니다."
expired:
  en: "Nobody answered in time, so this has expired and no answer was sent. Reopen runs the request again."
  ko: "기한 안에 답이 없어 만료되었고, 어떤 답도 보내지 않았습니다. 다시 열면 요청을 새로 실행합니다."
expired_signed:
  en: "Only {user} approved in time, which is not enough, so this has expired and no answer was sent. Reopen runs the request again, and everyone must approve anew."
  ko: "기한 안에 {user} 님만 승인해 인원이 모자라 만료되었고, 어떤 답도 보내지 않았습니다. 다시 열면 요청을 새로 실행하며, 승인도 모두 다시 받아야 합니다."
signature_lapsed:
  en: "The approval by {user} no longer counts: the policy does not let them approve this any more."
  ko: "{user} 님은 현재 정책상 승인할 수 없어, 그 승인은 더 이상 세지 않습니다."
enough_signatures:
  en: "The policy has changed, and the approval by {user} is now enough. Approvals needed: {needed}."
  ko: "정책이 바뀌어 {user} 님의 승인으로 충분합니다. 필요한 승인은 {needed}명입니다."
answer_has_gaps:
  en: The connection to {agent} broke, and it cannot repeat what it said meanwhile. Part of what follows may be missing.
  ko: "{agent} 연결이 끊긴 동안의 내용을 다시 받을 수 없었습니다. 아래 내용의 일부가 빠졌을 수 있습니다."
empty_result:
  en: Done. The agent gave no answer beyond that.
  ko: 끝났습니다. 에이전트가 따로 보낸 답은 없습니다.
agent_rejected:
  en: "{agent} did not go ahead."
  ko: "{agent}: 더 진행하지 않았습니다."
agent_canceled:
  en: "{agent} cancelled the task."
  ko: "{agent}: 작업을 취소했습니다."
agent_failed:
  en: "{agent} could not finish. Retry runs the request again."
  ko: "{agent}: 작업을 끝내지 못했습니다. 다시 시도하면 요청을 처음부터 실행합니다."
agent_forgot:
  en: "{agent} no longer knows this task; it may have restarted. Retry runs the request again."
  ko: "{agent}: 이 작업을 더 이상 알지 못합니다. 재시작된 것 같습니다. 다시 시도하면 요청을 처음부터 실행합니다."
agent_refused:
  en: "{agent} refused the call: {reason}. Once that is fixed, press Retry."
  ko: "{agent}: 호출을 거부했습니다({reason}). 원인을 해결한 뒤 다시 시도를 눌러 주세요."
unreachable:
  en: I cannot reach {agent} ({reason}). Nothing is lost; press Retry when it is back.
  ko: "{agent}에 연결할 수 없습니다({reason}). 요청은 보관되어 있으니, 복구되면 다시 시도를 눌러 주세요."
unclear:
  en: I cannot tell whether {agent} got this ({reason}). Retry sends it again, so it may run twice.
  ko: "{agent}에 전달되었는지 알 수 없습니다({reason}). 다시 시도하면 한 번 더 보내므로 두 번 실행될 수 있습니다."
cancel_pending:
  en: I cannot reach {agent} to cancel its task, and will keep trying.
  ko: "{agent}에 연결할 수 없어 아직 작업을 취소하지 못했습니다. 계속 시도합니다."
cancel_refused:
  en: "{agent} did not confirm the cancellation, so its work may go on."
  ko: "{agent}: 취소를 확인해 주지 않아 작업이 계속될 수 있습니다."
finished_anyway:
  en: "{agent} had already finished:"
  ko: "{agent}: 이미 작업을 끝낸 뒤였습니다."
retried:
  en: Retried by {user}.
  ko: "{user} 님이 다시 시도했습니다."

# Refusals, shown only to the person who acted.
empty_request:
  en: Tell me in words what you need, or paste a function to review.
  ko: 필요한 것을 글로 적거나 검토할 함수를 붙여 넣어 주세요.
addressed_to_someone:
  en: That begins by addressing someone else, so I did not take it as your answer. The question is still open. To answer with a name, put other words first.
  ko: 다른 사람을 부르며 시작하는 글이라 답으로 보내지 않았습니다. 질문은 아직 열려 있습니다. 이름으로 답하시려면 다른 말을 앞에 써 주세요.
not_yours:
  en: Only {user}, who made this request, can do that.
  ko: 요청한 {user} 님만 할 수 있습니다.
no_guests:
  en: Guests can neither start nor approve this work.
  ko: 게스트는 이 작업을 시작하거나 승인할 수 없습니다.
no_external:
  en: People from other organisations can neither start nor approve this work.
  ko: 다른 조직의 사용자는 이 작업을 시작하거나 승인할 수 없습니다.
not_a_starter:
  en: You are not among those who may start work with {agent} here, so nothing was sent.
  ko: 이곳에서 {agent} 에이전트에게 요청할 권한이 없어 아무것도 보내지 않았습니다.
no_self_approval:
  en: Someone else must decide your own request. To withdraw it, reply `stop` in its thread.
  ko: 본인의 요청은 다른 사람이 결정해야 합니다. 철회하려면 스레드에 `중지`라고 답해 주세요.
already_signed:
  en: You have already approved this. It needs someone else as well.
  ko: 이미 승인하셨습니다. 다른 사람의 승인이 더 필요합니다.
unchecked:
  en: I could not check with Slack whether you may do that ({reason}), so nothing was changed. Please try again.
  ko: 권한을 Slack에서 확인하지 못해({reason}) 아무것도 바꾸지 않았습니다. 다시 시도해 주세요.
not_a_decider:
  en: Only {user} can decide this.
  ko: "{user} 님만 결정할 수 있습니다."
already_decided:
  en: "{user} has already decided this."
  ko: "{user} 님이 이미 결정했습니다."
already_ended:
  en: That request has already ended.
  ko: 이미 끝난 요청입니다.
too_late:
  en: The time to decide has passed, so this changed nothing.
  ko: 결정 기한이 지나 아무것도 바뀌지 않았습니다.
content_changed:
  en: What you saw is not what is waiting for a decision. Please use the newest card.
  ko: 보신 내용이 결정을 기다리는 내용과 다릅니다. 최신 카드를 사용해 주세요.
answer_does_not_fit:
  en: "That answer does not fit: {reason}"
  ko: "맞지 않는 답입니다: {reason}"
agent_not_allowed:
  en: "{agent} is not allowed in this channel, so nothing was started. Here you can ask: {allowed}."
  ko: "이 채널에서는 {agent} 에이전트를 쓸 수 없어 시작하지 않았습니다. 쓸 수 있는 에이전트: {allowed}."
reply_elsewhere:
  en: That conversation is in Slack. Reply to it there.
  ko: Slack에서 진행 중인 대화입니다. 그곳에서 답해 주세요.
nothing_to_retry:
  en: That was already retried, or the thread has moved on.
  ko: 이미 다시 시도했거나 스레드가 다음으로 넘어갔습니다.
request_deleted:
  en: That request was deleted, so it cannot run again. Please ask anew.
  ko: 삭제된 요청이라 다시 실행할 수 없습니다. 새로 요청해 주세요.
nothing_to_stop:
  en: "You have nothing running here to stop."
  ko: "이곳에는 중지할 요청이 없습니다."
overtaken_by_stop:
  en: "A message that you wrote before your stop has only now reached me. I did not pass it on."
  ko: "중지하기 전에 쓰신 글이 이제야 도착했습니다. 전달하지 않았습니다."

# Verdicts and prompts.
verdict_passed:
  en: "{by} · round {round} · passed"
  ko: "{by} · {round}차 검증 · 통과"
verdict_rejected:
  en: "{by} · round {round} · rejected"
  ko: "{by} · {round}차 검증 · 반려"
by: {en: "{by}", ko: "{by}"}
asks:
  en: "{agent} asks"
  ko: "{agent}의 질문"
asks_approval:
  en: "{agent} asks for approval"
  ko: "{agent}의 승인 요청"
asks_gate:
  en: "Approve sending this request to {agent}? It is from {user}."
  ko: "이 요청을 {agent} 에이전트에게 보낼까요? {user} 님의 요청입니다."
asks_sign_off:
  en: "Approve sending this answer to {agent}? It is from {user}."
  ko: "이 답을 {agent} 에이전트에게 보낼까요? {user} 님의 답입니다."
asks_sign_in:
  en: "{agent} needs a sign-in"
  ko: "{agent}의 로그인 요청"
in_answer_to:
  en: "It answers this:"
  ko: "다음 질문에 대한 답입니다:"
answer_needs_sign_off:
  en: The answer is sent once it is approved.
  ko: 답은 승인을 받은 뒤에 전달됩니다.
early_offered:
  en: "You wrote this before the question appeared, so it was not sent:"
  ko: "질문이 올라오기 전에 쓰신 글이라 보내지 않았습니다:"
early_unused:
  en: "Written before the question, and not sent:"
  ko: "질문 전에 쓰여 보내지 않은 글:"
open_sign_in:
  en: "{user}, sign in by {deadline}. Only you can see how."
  ko: "{user} 님, {deadline}까지 로그인해 주세요. 방법은 본인에게만 보입니다."
private_sign_in:
  en: Sign in as follows, then come back to the request. Only you can see this.
  ko: 아래 안내대로 로그인한 뒤 요청으로 돌아와 주세요. 이 글은 본인에게만 보입니다.
went_on:
  en: The agent no longer waits for this.
  ko: 에이전트가 더 이상 이것을 기다리지 않습니다.
referred:
  en: "Answered by {user}. The answer went to the approvers below."
  ko: "{user} 님이 답했습니다. 답은 아래에서 승인자에게 넘어갔습니다."
outcome_unknown:
  en: "{user} responded, but I cannot tell whether the agent took it."
  ko: "{user} 님이 응답했지만, 에이전트가 받았는지는 알 수 없습니다."
approved_unknown:
  en: "{user} approved, but I cannot tell whether the agent took it. Check before you ask for it again."
  ko: "{user} 님이 승인했지만, 에이전트가 받았는지는 알 수 없습니다. 다시 요청하기 전에 확인해 주세요."
rejected_unknown:
  en: "{user} said no, but I cannot tell whether the agent took it."
  ko: "{user} 님이 승인하지 않았지만, 에이전트가 그 답을 받았는지는 알 수 없습니다."
sent_unless_changed:
  en: "Sent with the approval, unless you change it:"
  ko: "바꾸지 않으면 승인과 함께 보내는 값:"
partly_approved:
  en: "Approved by {user} in part, as marked, {when}"
  ko: "{user} 님이 표시된 대로 일부 승인함, {when}"
progress:
  en: "{count} of {needed} approvals."
  ko: "{needed}명 중 {count}명 승인."
progress_signed:
  en: "{count} of {needed} approvals: {user}."
  ko: "{needed}명 중 {count}명 승인: {user}."
not_the_requester:
  en: The requester cannot decide it.
  ko: 요청한 사람은 결정할 수 없습니다.
open_question:
  en: "{user}, reply in this thread by {deadline}."
  ko: "{user} 님, {deadline}까지 이 스레드에 답해 주세요."
open_question_with_choices:
  en: "{user}, choose one, or reply in this thread by {deadline}."
  ko: "{user} 님, {deadline}까지 하나를 고르거나 이 스레드에 답해 주세요."
open_choice:
  en: "{user}, choose by {deadline}."
  ko: "{user} 님, {deadline}까지 골라 주세요."
open_form:
  en: "{user}, fill this in by {deadline}."
  ko: "{user} 님, {deadline}까지 입력해 주세요."
open_secret:
  en: "{user}, enter it by {deadline}. Use the button; never type a secret in the thread."
  ko: "{user} 님, {deadline}까지 입력해 주세요. 비밀 값은 스레드에 쓰지 말고 버튼을 눌러 입력하세요."
not_accepted:
  en: "⚠ The last answer was not accepted."
  ko: "⚠ 이전 답은 받아들여지지 않았습니다."
provided:
  en: Provided by {user}, {when}
  ko: "{user} 님이 입력함, {when}"
skipped:
  en: Skipped by {user}, {when}
  ko: "{user} 님이 건너뜀, {when}"
open_approval:
  en: "{user} may decide until {deadline}. With no decision, it expires unapproved."
  ko: "{user} 님이 {deadline}까지 결정할 수 있습니다. 결정이 없으면 승인되지 않은 채 만료됩니다."
sending:
  en: "{user} has responded. Waiting for the agent to confirm."
  ko: "{user} 님이 응답했습니다. 에이전트의 확인을 기다립니다."
approved:
  en: Approved by {user}, {when}
  ko: "{user} 님이 승인함, {when}"
rejected:
  en: Rejected by {user}, {when}
  ko: "{user} 님이 거절함, {when}"
changes_requested:
  en: Changes requested by {user}, {when}
  ko: "{user} 님이 수정을 요청함, {when}"
answered:
  en: Answered by {user}
  ko: "{user} 님이 답함"
closed_expired:
  en: Expired {deadline}, with no decision.
  ko: "{deadline}에 결정 없이 만료되었습니다."
closed_expired_signed:
  en: "Expired {deadline}, with too few approvals. Only {user} had signed."
  ko: "{deadline}에 승인이 모자라 만료되었습니다. {user} 님만 승인했습니다."
closed_void:
  en: Closed. No decision took effect.
  ko: 닫혔습니다. 반영된 결정은 없습니다.

# Buttons.
approve: {en: Approve, ko: 승인}
reject: {en: Reject, ko: 거절}
request_changes: {en: Request changes, ko: 수정 요청}
retry: {en: Retry, ko: 다시 시도}
reopen: {en: Reopen, ko: 다시 열기}
stop: {en: Stop, ko: 중지}
fill_in: {en: Fill in, ko: 입력하기}
fill_in_and_approve: {en: Fill in and approve…, ko: 입력하고 승인…}
enter_secret: {en: Enter secret, ko: 비밀 값 입력}
use_early: {en: Use it as my answer, ko: 이 글을 답으로 보내기}
show_link: {en: Show me how, ko: 로그인 방법 보기}
signed_in: {en: I have signed in, ko: 로그인했습니다}
finish_sign_in: {en: Finish sign-in…, ko: 로그인 마치기…}
sign_in_value: {en: Address or key, ko: 주소 또는 키}
sign_in_hint:
  en: After signing in, copy the whole address that your browser ended on, even if the page did not load. If there was no link, enter your key or token.
  ko: 로그인한 뒤 브라우저가 마지막으로 연 주소 전체를 복사해 넣으세요. 페이지가 열리지 않아도 됩니다. 링크가 없었다면 키나 토큰을 입력하세요.
skip: {en: Skip, ko: 건너뛰기}
"yes": {en: "Yes", ko: 예}
"no": {en: "No", ko: 아니요}
secret_value: {en: Secret, ko: 비밀 값}
secret_promise:
  en: It goes straight to the agent. Threadesk neither stores nor posts it.
  ko: 에이전트에게 바로 전달되며, Threadesk는 저장하거나 게시하지 않습니다.
cancel: {en: Cancel, ko: 취소}
close: {en: Close, ko: 닫기}
send: {en: Send, ko: 보내기}
what_to_change: {en: "What should change?", ko: "무엇을 고칠까요?"}

# States.
state_held: {en: starting, ko: 시작하는 중}
state_working: {en: working, ko: 작업 중}
state_waiting: {en: waiting for an answer, ko: 답을 기다리는 중}
state_stalled: {en: waiting for Retry, ko: 다시 시도를 기다리는 중}
state_completed: {en: done, ko: 완료}
state_rejected: {en: rejected, ko: 거절됨}
state_failed: {en: failed, ko: 실패}
state_canceled: {en: stopped, ko: 중지됨}
state_expired: {en: expired, ko: 만료됨}

meter_calls: {en: calls, ko: 호출}
meter_tokens: {en: tokens, ko: 토큰}
meter_cost: {en: cost, ko: 비용}
