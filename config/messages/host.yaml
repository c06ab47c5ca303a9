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
