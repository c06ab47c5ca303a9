ask:
  en: What should the function do? Describe it in a sentence, or paste Python code with an example such as `add(1, 2) == 3`.
  ko: 어떤 기능의 함수가 필요하신가요? 한 문장으로 알려 주시거나, Python 코드를 `add(1, 2) == 3` 같은 예시와 함께 붙여 주세요.
ask_code:
  en: Which function are these examples for? Paste its code, or say in a sentence what it should do.
  ko: 어떤 함수의 예시인가요? 코드를 붙여 주시거나, 기능을 한 문장으로 알려 주세요.
ask_again:
  en: I still can't tell what to build. What goes into the function, and what should come out? For example, "a function that validates an email address".
  ko: 아직 무엇을 만들지 알 수 없습니다. 함수가 무엇을 받아 무엇을 돌려주면 될까요? 예를 들어 "이메일 주소 검증 함수"처럼 적어 주세요.
still_vague:
  en: I couldn't tell what to build, so I stopped. Reply here with Python code, or a sentence on what the function should do.
  ko: 무엇을 만들지 알 수 없어 여기서 멈춥니다. 여기에 Python 코드나 함수의 기능을 한 문장으로 남겨 주시면 다시 시작합니다.
too_long:
  en: That message is longer than the limit of {limit:,} characters. Reply here with just the function and its examples.
  ko: 메시지가 한도인 {limit:,}자를 넘습니다. 함수와 예시만 추려 여기에 다시 보내 주세요.
welcome:
  en: Glad to help. Reply here whenever you need more.
  ko: 도움이 되어 기쁩니다. 더 필요한 것이 있으면 여기에 답글을 남겨 주세요.
no_result:
  en: The agent that took the work ended without a result.
  ko: 일을 맡은 에이전트가 결과 없이 작업을 끝냈습니다.
not_passed:
  en: The worker returned code that the reviewer has not passed, so it can't be put up for approval. Ask whoever runs Threadesk to check the worker.
  ko: 실무자가 검증을 통과하지 않은 코드를 제출해 결재에 올릴 수 없습니다. Threadesk 운영자에게 실무자 점검을 요청해 주세요.
pasted:
  en: Your pasted code
  ko: 붙여 주신 코드
recipe:
  en: The built-in recipe "{label}"
  ko: 내장 레시피 "{label}"
as_is:
  en: "{source} passed review as it is."
  ko: "{source}: 수정 없이 검증을 통과했습니다."
edited:
  en: "{source} passed review after these edits: {edits}."
  ko: "{source}: 수정 후 검증을 통과했습니다. 수정 내용: {edits}."
rejected:
  en: Understood. The code was not approved. Reply here to change it or to ask for something else.
  ko: 알겠습니다. 이 코드는 승인하지 않은 것으로 두겠습니다. 수정할 내용이나 새 요청은 여기에 남겨 주세요.
answer_rejected:
  en: The result was not approved. Reply here to ask for something else.
  ko: 결과가 승인되지 않았습니다. 새 요청은 여기에 남겨 주세요.
by_model:
  en: A model wrote this code, and it passed review. Read it before you approve.
  ko: 모델이 작성한 코드이며 검증을 통과했습니다. 승인하기 전에 직접 읽어 보세요.
dropped:
  en: "Model-written tests that failed were set aside, and the pass does not rest on them. Check that the code is right here:\n\n{failures}"
  ko: "모델이 작성한 테스트 중 실패한 것은 제외했으며, 통과 근거에 들어가지 않습니다. 다음 경우에 코드가 맞는지 확인해 주세요.\n\n{failures}"
whole:
  en: "The whole code:"
  ko: "전체 코드:"
not_reviewed:
  en: This result comes from the skill `{skill}` and was not reviewed.
  ko: "`{skill}` 스킬이 만든 결과이며, 검증을 거치지 않았습니다."
no_skill:
  en: "None of my agents can do that. They offer: {skills}. Reply here to ask for something else."
  ko: "이 요청을 맡을 수 있는 에이전트가 없습니다. 가능한 작업: {skills}. 다른 요청은 여기에 남겨 주세요."
revise:
  en: "{request}\n\nYour earlier answer:\n{answer}\n\nChange it as follows:\n{comment}"
  ko: "{request}\n\n이전 답변:\n{answer}\n\n다음과 같이 고쳐 주세요.\n{comment}"
summary:
  en: Reworks {reworks} · Reviews {reviews} · Brain {brain} · Calls {calls} · Cost {cost}
  ko: 재작업 {reworks}회 · 검증 {reviews}회 · {brain} · 호출 {calls}회 · 비용 {cost}
free:
  en: $0
  ko: 0원
brain_rule: {en: rule, ko: 규칙 기반}
brain_openai: {en: openai, ko: 모델 사용}

# The approval card, and the result.
risks:
  en: "⚠️ **Risks. Read these before you approve:**\n\n{risks}"
  ko: "⚠️ **위험 요소입니다. 승인하기 전에 확인하세요.**\n\n{risks}"
trials:
  en: "No example covers these calls. Are the results right?\n\n{trials}"
  ko: "예시에 없는 호출도 실행해 보았습니다. 결과가 맞나요?\n\n{trials}"
trial_gave: {en: "gave {result}", ko: "결과: {result}"}
trial_raised: {en: "raised {result}", ko: "오류: {result}"}
test_file: {en: "Your test file:", ko: "보내 주신 테스트 파일:"}
approved:
  en: "The approved code, as it stands on the card: {names}."
  ko: "승인된 코드이며, 카드에 있는 것과 같습니다: {names}"

# Talk.
abilities:
  en: |-
    I get Python code written and checked, and you have the last word.

    - **Review your code.** Paste or attach functions or a class, with an example such as `add(1, 2) == 3` or a test file. It is run in a sandbox, and you see what passed and what is risky.
    - {writing}
    - **Change it.** Reply here with new code, another example, or `rename add to plus`.

    Code that you approve comes back as a file.
  ko: |-
    Python 코드를 작성하고 검증해 드립니다. 최종 결정은 직접 하시면 됩니다.

    - **코드 검증.** 함수나 클래스를 `add(1, 2) == 3` 같은 예시나 테스트 파일과 함께 붙이거나 첨부해 주세요. 샌드박스에서 실행해, 통과한 것과 위험한 곳을 알려 드립니다.
    - {writing}
    - **수정.** 여기에 새 코드나 예시, 또는 `rename add to plus` 같은 요청을 남겨 주세요.

    승인하신 코드는 파일로 드립니다.
writes_by_rule:
  en: '**Write a common function** from a built-in recipe, such as "a function that validates an email address". No model is connected, so I cannot write others.'
  ko: '**함수 작성.** "이메일 주소 검증 함수"처럼 내장 레시피에 있는 함수를 만들어 드립니다. 연결된 모델이 없어 그 밖의 함수는 작성하지 못합니다.'
writes_by_model:
  en: '**Write a function** from a sentence, such as "a function that validates an email address". A model drafts it, and it is reviewed like yours.'
  ko: '**함수 작성.** "이메일 주소 검증 함수"처럼 한 문장으로 알려 주시면, 모델이 작성하고 똑같이 검증합니다.'
other_skills:
  en: "I can also hand these to other agents. Name one in your request:"
  ko: "다음 작업은 다른 에이전트에게 맡길 수 있습니다. 요청에 작업 이름을 넣어 주세요."
yours_to_ship:
  en: Glad it fits. The result above is yours to ship; I merge and deploy nothing myself. Reply here whenever you need more.
  ko: 마음에 드신다니 다행입니다. 위 결과를 그대로 쓰시면 되며, 머지나 배포는 제가 하지 않습니다. 더 필요한 것이 있으면 여기에 답글을 남겨 주세요.
nothing_to_ship:
  en: Thanks. The latest request here has no approved result, and only a card's Approve button approves one. Send the code or the request, and I'll put it up for approval.
  ko: 감사합니다. 다만 이 대화의 최근 요청에는 승인된 결과가 없고, 승인은 카드의 승인 버튼으로만 됩니다. 코드나 요청을 보내 주시면 승인 카드를 올리겠습니다.
small_talk:
  en: Noted. I found nothing in that for me to work on, so everything stays as it is. If you'd like a change, send new code or an example such as `add(1, 2) == 3`, or ask "what can you do?".
  ko: 네, 확인했습니다. 제가 처리할 수 있는 요청은 찾지 못해 지금까지의 작업은 그대로 두었습니다. 바꿀 것이 있으면 새 코드나 `add(1, 2) == 3` 같은 예시를 보내 주세요. "뭘 할 수 있어?"라고 물으시면 가능한 작업을 알려 드립니다.
