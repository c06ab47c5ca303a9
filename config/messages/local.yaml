# What the web page and the terminal say in place of the entry with the same name in run.yaml.
slow:
  en: Still working. The answer will appear here.
  ko: 아직 작업 중입니다. 답은 여기에 표시됩니다.
queued_behind_retry:
  en: Got it. That waits until the request before it is retried or stopped.
  ko: 받았습니다. 앞의 요청을 다시 시도하거나 중지할 때까지 기다립니다.
typed_early:
  en: That was written before the question appeared, so I did not send it. You can still use it as your answer, or write another.
  ko: 질문이 나오기 전에 쓰신 글이라 보내지 않았습니다. 그 글을 답으로 쓰거나 새로 답하실 수 있습니다.
use_the_buttons:
  en: A reply does not decide this, and I did not pass it on. The decision is still open.
  ko: 답글로는 결정되지 않으며, 전달하지 않았습니다. 아직 결정을 기다리고 있습니다.
secret_in_thread:
  en: I did not keep that reply or pass it on. A secret goes only into the field that asks for it.
  ko: 이 답글은 저장하지도 전달하지도 않았습니다. 비밀 값은 그 값을 묻는 입력란에만 입력하세요.
no_self_approval:
  en: Someone else must decide your own request. To withdraw it, stop it.
  ko: 본인의 요청은 다른 사람이 결정해야 합니다. 철회하려면 요청을 중지하세요.
nothing_to_retry:
  en: That was already retried, or the conversation has moved on.
  ko: 이미 다시 시도했거나 대화가 다음으로 넘어갔습니다.
over_person_budget:
  en: "Stopped: your daily cap on model {meter} ({cap}) is used up. It starts afresh on {when}."
  ko: "모델 {meter} 하루 한도({cap})를 다 써서 중지했습니다. 한도는 {when}에 초기화됩니다."
over_channel_budget:
  en: "Stopped: the shared daily cap on model {meter} ({cap}) is used up. It starts afresh on {when}."
  ko: "함께 쓰는 모델 {meter} 하루 한도({cap})를 다 써서 중지했습니다. 한도는 {when}에 초기화됩니다."
open_question:
  en: "{user}, answer by {deadline}."
  ko: "{user} 님, {deadline}까지 답해 주세요."
open_question_with_choices:
  en: "{user}, choose one or write your own answer by {deadline}."
  ko: "{user} 님, {deadline}까지 하나를 고르거나 직접 답해 주세요."
open_secret:
  en: "{user}, enter it by {deadline}."
  ko: "{user} 님, {deadline}까지 입력해 주세요."
