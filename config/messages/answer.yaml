# What is wrong with an answer to a prompt. Limits are named after their JSON Schema keywords.
required: {en: "This needs an answer.", ko: "답을 입력해 주세요."}
number: {en: "Enter a number, such as 12.5.", ko: "12.5처럼 숫자로 입력해 주세요."}
integer: {en: "Enter a whole number, such as 12.", ko: "12처럼 정수로 입력해 주세요."}
json:
  en: "Enter valid JSON. Text goes in double quotes."
  ko: "올바른 JSON으로 입력해 주세요. 문자열은 큰따옴표로 감싸야 합니다."
choice: {en: "Pick from the choices offered.", ko: "제시된 항목 중에서 골라 주세요."}
misfit: {en: "That is not the kind of answer asked for.", ko: "요청한 형식의 답이 아닙니다."}
unreadable:
  en: "The agent's request is malformed, so it cannot be approved. Reject it or stop the task."
  ko: "에이전트의 요청 형식이 잘못되어 승인할 수 없습니다. 거절하거나 작업을 중지해 주세요."
schema: {en: "This does not fit at {place}: {reason}", ko: "{place} 값이 형식에 맞지 않습니다: {reason}"}
minimum: {en: "Enter {limit} or more.", ko: "{limit} 이상이어야 합니다."}
maximum: {en: "Enter {limit} or less.", ko: "{limit} 이하여야 합니다."}
exclusiveMinimum: {en: "Enter more than {limit}.", ko: "{limit}보다 커야 합니다."}
exclusiveMaximum: {en: "Enter less than {limit}.", ko: "{limit}보다 작아야 합니다."}
multipleOf: {en: "Enter a multiple of {limit}.", ko: "{limit}의 배수여야 합니다."}
minLength: {en: "Use {limit} or more characters.", ko: "{limit}자 이상 입력해 주세요."}
maxLength: {en: "Use {limit} or fewer characters.", ko: "{limit}자 이내로 입력해 주세요."}
minItems: {en: "Give at least {limit}.", ko: "{limit}개 이상이어야 합니다."}
maxItems: {en: "Give at most {limit}.", ko: "{limit}개 이하여야 합니다."}
not_allowed:
  en: "The agent does not allow that decision for one of these calls."
  ko: "이 호출 중 하나는 에이전트가 그 결정을 허용하지 않습니다."
all_or_none:
  en: "This agent cannot take different decisions for these calls. Approve or reject them all."
  ko: "이 에이전트는 이 호출들을 따로 결정할 수 없습니다. 모두 승인하거나 모두 거절해 주세요."
