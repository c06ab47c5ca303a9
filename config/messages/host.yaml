crashed:
  en: "The {agent} agent stopped on an internal error ({error}). Its log has the details."
  ko: "{agent} 에이전트가 내부 오류({error})로 멈췄습니다. 자세한 내용은 에이전트 로그에 있습니다."
no_delegate:
  en: "The {agent} agent has no delegate with the skill {skill}. Check the delegates in its configuration."
  ko: "{agent} 에이전트에 {skill} 작업을 맡길 에이전트가 없습니다. 설정의 delegates 항목을 확인해 주세요."
unreachable:
  en: "The {delegate} agent is not answering ({reason}). Try again once it is running."
  ko: "{delegate} 에이전트가 응답하지 않습니다({reason}). 에이전트가 실행 중인지 확인한 뒤 다시 시도해 주세요."
refused:
  en: "The {delegate} agent refused the request ({reason})."
  ko: "{delegate} 에이전트가 요청을 거부했습니다({reason})."
unclear:
  en: "The request may or may not have reached the {delegate} agent. It was not sent again, so that the work cannot run twice."
  ko: "요청이 {delegate} 에이전트에 전달됐는지 확인할 수 없습니다. 작업이 두 번 실행되지 않도록 다시 보내지 않았습니다."
needs_sign_in:
  en: "The {delegate} agent asks for a sign-in, which cannot be passed on. {reason}"
  ko: "{delegate} 에이전트가 로그인을 요구하지만 이 요청은 전달할 수 없습니다. {reason}"
cannot_relay:
  en: "The {delegate} agent asks for something that the {agent} agent cannot pass on. List it under `agents` in `bot.yaml`, and ask it directly."
  ko: "{delegate} 에이전트의 요청은 {agent} 에이전트가 전달할 수 없습니다. `bot.yaml`의 `agents`에 추가한 뒤 직접 요청해 주세요."
delegate_stopped:
  en: "The {delegate} agent takes no rejection, so its task is cancelled."
  ko: "{delegate} 에이전트는 거절 응답을 받지 않으므로 작업을 취소합니다."
cut_short:
  en: "The {agent} agent was restarted while it acted on your answer, so the action may or may not have been carried out. It was not run again. Check before you ask for it once more."
  ko: "{agent} 에이전트가 답변에 따라 작업하던 중 재시작되어, 작업이 실행됐는지 확인할 수 없습니다. 다시 실행하지는 않았습니다. 결과를 확인한 뒤 다시 요청해 주세요."
answer_refused:
  en: "The {agent} agent could not take that answer ({reason}), so it asks again."
  ko: "{agent} 에이전트가 이 답변을 받을 수 없어({reason}) 다시 묻습니다."
no_answer:
  en: "The {agent} agent finished without writing an answer."
  ko: "{agent} 에이전트가 답변을 작성하지 않고 작업을 마쳤습니다."
file_not_readable:
  en: "`{name}` was not read: only UTF-8 text, images and PDF files are."
  ko: "`{name}` 파일은 읽지 않았습니다. UTF-8 텍스트, 이미지, PDF 파일만 읽을 수 있습니다."
no_model:
  en: "The {agent} agent needs a model for this, and has none. Set BRAIN=openai with OPENAI_API_KEY or OPENAI_BASE_URL."
  ko: "이 작업에는 모델이 필요하지만 {agent} 에이전트에 연결된 모델이 없습니다. BRAIN=openai와 함께 OPENAI_API_KEY 또는 OPENAI_BASE_URL을 설정해 주세요."
model_failed:
  en: "The {agent} agent got no answer from its model. {cause}"
  ko: "{agent} 에이전트가 모델의 답을 받지 못했습니다. {cause}"
model_unreachable:
  en: "The model's server cannot be reached. Check that it is running, and check `OPENAI_BASE_URL`."
  ko: "모델 서버에 연결할 수 없습니다. 서버가 실행 중인지, `OPENAI_BASE_URL`이 맞는지 확인해 주세요."
model_timeout:
  en: "The model took more than {seconds} seconds (`model.timeout_seconds`)."
  ko: "모델이 {seconds}초 안에 답하지 않았습니다(`model.timeout_seconds`)."
model_key:
  en: "The server denied access (HTTP {status}). Check `OPENAI_API_KEY`."
  ko: "서버가 접근을 거부했습니다(HTTP {status}). `OPENAI_API_KEY`를 확인해 주세요."
model_quota:
  en: "The account with the model's provider has run out of credit."
  ko: "모델 제공사 계정의 크레딧이 모두 소진됐습니다."
model_not_found:
  en: "The server does not offer {model} at that address (HTTP 404). Check the model's name, and `OPENAI_BASE_URL`, which usually ends in /v1."
  ko: "서버에서 {model} 모델을 찾을 수 없습니다(HTTP 404). 모델 이름과 `OPENAI_BASE_URL`을 확인해 주세요. 주소는 보통 /v1로 끝납니다."
model_too_long:
  en: "The request is longer than {model} can read. Send a shorter one."
  ko: "요청이 {model} 모델이 읽을 수 있는 길이를 넘습니다. 더 짧게 보내 주세요."
model_busy:
  en: "The server is busy or failing (HTTP {status}). Try again in a while."
  ko: "서버가 혼잡하거나 오류 상태입니다(HTTP {status}). 잠시 후 다시 시도해 주세요."
model_refused:
  en: "The server refused the call (HTTP {status}). Check that the `model` settings suit {model}."
  ko: "서버가 호출을 거부했습니다(HTTP {status}). `model` 설정이 {model} 모델에 맞는지 확인해 주세요."
model_garbled:
  en: "What the server sent is not a chat completion. Check `OPENAI_BASE_URL`."
  ko: "서버의 응답이 OpenAI 호환 형식이 아닙니다. `OPENAI_BASE_URL`을 확인해 주세요."
cap_calls:
  en: "model calls ({cap})"
  ko: "모델 호출 한도({cap}회)"
cap_tokens:
  en: "tokens ({cap})"
  ko: "토큰 한도({cap}개)"
cap_cost:
  en: "cost ({cap} {currency})"
  ko: "비용 한도({cap} {currency})"
over_task:
  en: "Stopped at the {agent} agent's cap on {cap} for one task. Ask for less at a time, or have `budget.per_task.{meter}` raised in `{agent}.yaml`."
  ko: "{agent} 에이전트의 작업당 {cap}에 도달해 중단했습니다. 요청을 나눠서 보내거나 `{agent}.yaml`의 `budget.per_task.{meter}` 값을 높여 주세요."
over_day:
  en: "Stopped at the {agent} agent's daily cap on {cap}. Ask again after 00:00 UTC, or have `budget.per_day.{meter}` raised in `{agent}.yaml`."
  ko: "{agent} 에이전트의 하루 {cap}에 도달해 중단했습니다. 00:00 UTC(한국 시간 오전 9시) 이후에 다시 요청하거나 `{agent}.yaml`의 `budget.per_day.{meter}` 값을 높여 주세요."
over_person:
  en: "Stopped at your daily cap on {cap}. Ask again tomorrow, or have the cap raised in `bot.yaml`."
  ko: "1인당 하루 {cap}에 도달해 중단했습니다. 내일 다시 요청하거나 `bot.yaml`에서 한도를 높여 주세요."
over_channel:
  en: "Stopped at this channel's daily cap on {cap}. Ask again tomorrow, or have the cap raised in `bot.yaml`."
  ko: "이 채널의 하루 {cap}에 도달해 중단했습니다. 내일 다시 요청하거나 `bot.yaml`에서 한도를 높여 주세요."
over_turns:
  en: "Stopped at this request's cap on {cap}. Ask for less at a time, or have `max_turns` raised."
  ko: "이 요청의 {cap}에 도달해 중단했습니다. 요청을 나눠서 보내거나 `max_turns` 값을 높여 주세요."
file_not_text:
  en: "`{name}` was not read: only Python and text files are."
  ko: "`{name}` 파일은 읽지 않았습니다. 파이썬 파일과 텍스트 파일만 읽을 수 있습니다."
file_not_sent:
  en: "`{name}` was not read: only a link to it arrived. Paste its text instead."
  ko: "`{name}` 파일은 링크만 전달되어 읽지 못했습니다. 내용을 직접 붙여 넣어 주세요."
file_not_utf8:
  en: "`{name}` was not read: it is not UTF-8 text. Save it as UTF-8 and attach it again."
  ko: "`{name}` 파일은 UTF-8 텍스트가 아니어서 읽지 못했습니다. UTF-8로 저장한 뒤 다시 첨부해 주세요."
file_empty:
  en: "`{name}` was not used: it is empty."
  ko: "`{name}` 파일은 비어 있어 사용하지 않았습니다."
