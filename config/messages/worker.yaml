no_recipe:
  en: "I can't write that: no model is connected, and none of my {count} recipes comes near it. Reply here with your own Python code and an example, and I'll have it reviewed."
  ko: 연결된 모델이 없고 레시피 {count}개 중에 비슷한 것도 없어 이 요청은 작성할 수 없습니다. 여기에 Python 코드와 예시를 붙여 주시면 검증해 드립니다.
near_recipes:
  en: No model is connected, so I work from ready-made Python recipes. I'm not sure that one does all you ask, but this is what comes close. Shall I use one as it is?
  ko: 연결된 모델이 없어 미리 준비된 Python 레시피로 작업합니다. 요청을 모두 충족하는지는 확실하지 않지만 비슷한 레시피가 있습니다. 그대로 사용할까요?
no_such_recipe:
  en: No, something else
  ko: 아니요, 다른 것입니다
own_code:
  en: Then I have no recipe for it. Reply here with your own Python code and an example, and I'll have it reviewed.
  ko: 그렇다면 맞는 레시피가 없습니다. 여기에 Python 코드와 예시를 붙여 주시면 검증해 드립니다.
is_foreign:
  en: That looks like {kind}, and I can only review Python. Send a Python version with an example such as `add(1, 2) == 3`, and I'll have it checked.
  ko: 보내 주신 코드는 {kind} 코드로 보이는데, 저는 Python만 검증할 수 있습니다. Python으로 옮긴 코드를 `add(1, 2) == 3` 같은 예시와 함께 보내 주시면 검증해 드립니다.
or_describe:
  en: Or say in words what it should do, and I'll write it in Python.
  ko: 어떤 일을 해야 하는지 말로 설명해 주시면 Python으로 작성해 드릴 수도 있습니다.
is_diff:
  en: That is a diff, and I can't run one. Paste the whole function as it is after the change, with an example such as `add(1, 2) == 3`.
  ko: 보내 주신 내용은 변경분(diff)이라 실행할 수 없습니다. 변경을 적용한 함수 전체를 `add(1, 2) == 3` 같은 예시와 함께 붙여 주세요.
tests_alone:
  en: Those are tests, without the code that they test. Reply here with that code, and I'll run them against it.
  ko: 테스트만 있고 테스트할 코드가 없습니다. 여기에 코드를 붙여 주시면 이 테스트로 검증해 드립니다.
could_not_check:
  en: The code could not be checked, because the sandbox lacks {missing}. That says nothing against the code. Ask whoever runs Threadesk to add what is missing, or reply here with a version that does without it.
  ko: 샌드박스에 필요한 것({missing})이 없어 코드를 검증하지 못했습니다. 코드에 문제가 있다는 뜻은 아닙니다. Threadesk 운영자에게 추가를 요청하시거나, 이를 쓰지 않는 코드를 여기에 남겨 주세요.
check_failed:
  en: The code could not be checked, and the last verdict says why. That says nothing against the code. Send it again to retry, or tell whoever runs Threadesk.
  ko: 코드를 검증하지 못했습니다. 이유는 마지막 판정에 있으며, 코드에 문제가 있다는 뜻은 아닙니다. 코드를 다시 보내 주시거나 Threadesk 운영자에게 알려 주세요.
ask_uncalled:
  en: Nothing has called {names} yet, and code can't pass without being run. Could you send an example for each, in the form `{name}(input) == result`?
  ko: "아직 한 번도 호출되지 않은 코드가 있습니다: {names}. 실행해 보지 않은 코드는 통과할 수 없습니다. 각각의 예시를 `{name}(입력) == 결과` 형태로 보내 주시겠어요?"
with_set_up:
  en: To set an object up first, put each step on a line of its own above the example.
  ko: 객체를 먼저 준비해야 하면 예시 위에 한 줄에 한 단계씩 적어 주세요.
left_alone:
  en: Understood, I'm changing nothing. Reply here if you want to take it up again.
  ko: 알겠습니다. 아무것도 바꾸지 않겠습니다. 다시 진행하시려면 여기에 답글을 남겨 주세요.
left_unreviewed:
  en: Understood, I'll leave it there. The code has not passed review. To go on, reply with an example in the form `{name}(input) == result`.
  ko: 알겠습니다. 여기서 멈추겠습니다. 코드는 아직 검증을 통과하지 않았습니다. 이어서 진행하시려면 `{name}(입력) == 결과` 형태의 예시를 남겨 주세요.
example_stands:
  en: "I read that as a report of what happens, so your example stands:\n\n{examples}"
  ko: "현재 동작을 알려 주신 것으로 이해했으므로 예시는 그대로 유지합니다.\n\n{examples}"
why_rejected:
  en: "The code has not changed since its last review, which found:\n\n{findings}"
  ko: "마지막 검증 이후 코드는 바뀌지 않았습니다. 그때 나온 지적은 다음과 같습니다.\n\n{findings}"
why_passed:
  en: The code in this conversation met that example when it was reviewed. If you see another result, you may be running another version.
  ko: 이 대화의 코드는 검증할 때 이 예시를 충족했습니다. 다른 결과가 나온다면 다른 버전을 실행하고 계실 수 있습니다.
what_next:
  en: Send the code as you have it now, and I'll have it reviewed. If an example is wrong, send the right one in the form `{name}(input) == result`.
  ko: 지금 갖고 계신 코드를 보내 주시면 검증해 드립니다. 예시가 틀렸다면 `{name}(입력) == 결과` 형태로 바로잡아 주세요.
examples_replaced:
  en: "Replaced among this conversation's examples:\n\n{examples}"
  ko: "이 대화의 예시 중 다음을 교체했습니다.\n\n{examples}"
replaced_by:
  en: "{old}  is now  {new}"
  ko: "{old}  →  {new}"
examples_dropped:
  en: "Dropped from this conversation's examples, and no longer checked:\n\n{examples}"
  ko: "이 대화의 예시 중 다음은 제외했으며, 더 이상 확인하지 않습니다.\n\n{examples}"
dropped_as_asked:
  en: I dropped the examples that you named.
  ko: 말씀하신 예시를 제외했습니다.
and_more:
  en: …and {count} more.
  ko: 외 {count}개
took_test_file:
  en: your test file
  ko: 테스트 파일
connect_model:
  en: To have a model write and fix code, start Threadesk with `BRAIN=openai` and either `OPENAI_API_KEY` or `OPENAI_BASE_URL`.
  ko: 모델이 코드를 작성하고 고치게 하려면 `BRAIN=openai`와 함께 `OPENAI_API_KEY` 또는 `OPENAI_BASE_URL`을 설정해 Threadesk를 실행하세요.
cannot_repair:
  en: The code did not pass review, and I stopped because I can't fix what the last verdict names. Without a model I only repair docstrings, function names and bare `except`. Reply here with the fixed code, or with a corrected example.
  ko: 코드가 검증을 통과하지 못했고, 마지막 판정의 지적은 제가 고칠 수 없어 여기서 멈춥니다. 모델 없이는 docstring, 함수 이름, 예외 종류가 없는 `except`만 고칠 수 있습니다. 고친 코드나 바로잡은 예시를 여기에 남겨 주세요.
recipe_differs:
  en: My recipe did not pass review for this request, and without a model I can't adapt it. Reply here with your own code, or with a corrected example.
  ko: 내장 레시피가 이 요청의 검증을 통과하지 못했고, 모델 없이는 레시피를 고칠 수 없습니다. 직접 작성한 코드나 바로잡은 예시를 여기에 남겨 주세요.
cap_reached:
  en: The code still did not pass review at the rework limit ({cap}), so I stopped. The last verdict says what is wrong. Reply here with the fixed code, or with a corrected example.
  ko: 재작업 상한({cap}회)까지 검증을 통과하지 못해 여기서 멈춥니다. 이유는 마지막 판정에 있습니다. 고친 코드나 바로잡은 예시를 여기에 남겨 주세요.
no_verdict:
  en: The reviewer gave no verdict. {reason}
  ko: 검증자가 판정을 내리지 못했습니다. {reason}
ask_example:
  en: There is nothing to test this code with yet. What should `{name}` return for some input? Reply with an example in the form `{name}(input) == result`.
  ko: 이 코드를 실행해 볼 예시가 아직 없습니다. `{name}` 함수는 어떤 입력에 무엇을 돌려줘야 하나요? `{name}(입력) == 결과` 형태로 답해 주세요.
ask_unreadable:
  en: "The reviewer couldn't read this:\n\n{examples}\n\nCould you write it again in the form `{name}(input) == result`, with Python values and text in quotes?"
  ko: "검증자가 다음 예시를 읽지 못했습니다.\n\n{examples}\n\n`{name}(입력) == 결과` 형태로 다시 적어 주시겠어요? 값은 Python 문법으로, 문자열은 따옴표로 감싸 주세요."
ask_again:
  en: I found no new example in that reply, and code can't pass without being run. Could you send one call with real values, in the form `{name}(input) == result`?
  ko: 답글에서 새 예시를 찾지 못했습니다. 실행해 보지 않은 코드는 통과할 수 없습니다. 실제 값을 넣어 `{name}(입력) == 결과` 형태로 하나만 보내 주시겠어요?
no_example:
  en: Without an example that can be run the code can't pass review, so I stopped. Reply here with one in the form `{name}(input) == result` to go on.
  ko: 실행할 수 있는 예시가 없으면 검증을 통과할 수 없어 여기서 멈춥니다. 여기에 `{name}(입력) == 결과` 형태의 예시를 남겨 주시면 이어서 진행합니다.
cannot_apply:
  en: I can't apply that, so the code is unchanged. Without a model I can use new code, a new example in the form `{name}(input) == result`, or `rename {name} to new_name` with a name that is not in use.
  ko: 요청하신 내용은 반영할 수 없어 코드는 그대로입니다. 모델 없이 반영할 수 있는 것은 새 코드, `{name}(입력) == 결과` 형태의 새 예시, `{name} 이름을 new_name으로 바꿔줘` 같은 이름 변경(아직 쓰이지 않은 이름)입니다.
or_keep:
  en: Could you send one of those? Or reply `keep` to decide on the code as it is.
  ko: 이 중 하나로 다시 보내 주시겠어요? 지금 코드로 결재하시려면 `그대로`라고 답해 주세요.
kept:
  en: Nothing was changed. This is the same code as before.
  ko: 바뀐 것은 없습니다. 앞서 보신 코드 그대로입니다.
changed:
  en: "Applied: {done}."
  ko: "반영한 내용: {done}."
unchanged:
  en: "Applied: {done}. That did not change the code."
  ko: "반영한 내용: {done}. 이로 인해 바뀐 코드는 없습니다."
rest_ignored:
  en: Nothing else in your message was acted on.
  ko: 메시지의 나머지 내용은 반영하지 않았습니다.
took_code:
  en: your new code
  ko: 새 코드
took_examples:
  en: your new examples
  ko: 새 예시
renamed:
  en: renamed `{old}` to `{new}`
  ko: 이름 변경(`{old}` → `{new}`)
narrowed:
  en: changed bare `except:` to `except Exception:`
  ko: 예외 범위 축소(`except:` → `except Exception:`)
documented:
  en: added a docstring to {names}
  ko: docstring 추가({names})
doc_takes:
  en: Take {names} and {does}.
  ko: "{names} 인자를 받아 {does}."
doc_takes_nothing:
  en: Take no arguments and {does}.
  ko: 인자 없이 {does}.
doc_returns:
  en: return {result}
  ko: "{result} 값을 돌려준다"
doc_computes:
  en: return the computed result
  ko: 계산한 결과를 돌려준다
doc_yields:
  en: yield the results one by one
  ko: 결과를 하나씩 내놓는다
doc_or:
  en: " or "
  ko: " 또는 "
doc_raises:
  en: May raise {errors}.
  ko: "{errors} 예외가 날 수 있다."
fell_back:
  en: "`BRAIN=openai` is set, but neither `OPENAI_API_KEY` nor `OPENAI_BASE_URL` is, so I'm using the rule brain and no model."
  ko: "`BRAIN=openai`로 설정되어 있지만 `OPENAI_API_KEY`와 `OPENAI_BASE_URL`이 모두 없어, 모델 없이 규칙 기반으로 진행합니다."
model_fixed:
  en: a model rewrote it to answer the verdict
  ko: 판정에 따라 모델이 코드 수정
model_changed:
  en: a model changed it to follow your comment
  ko: 남겨 주신 의견에 따라 모델이 코드 수정
model_refused:
  en: The model refused this request.
  ko: 모델이 이 요청을 거절했습니다.
model_truncated:
  en: I asked the model twice, and its answer was cut off at the length limit, so I did not use it.
  ko: 모델에 두 번 요청했지만 답변이 길이 한도에서 잘려 사용하지 않았습니다.
model_empty:
  en: I asked the model twice, and its answer was empty.
  ko: 모델에 두 번 요청했지만 답변이 비어 있었습니다.
model_no_code:
  en: I asked the model twice, and its answer held no usable Python function.
  ko: 모델에 두 번 요청했지만 답변에 쓸 수 있는 Python 함수가 없었습니다.
model_same:
  en: That led to no change, so the code is the same as before.
  ko: 요청하신 내용으로 바뀐 것이 없어 코드는 그대로입니다.
model_stuck:
  en: The code did not pass review, and the model returned it unchanged, so I stopped. The last verdict says what is wrong.
  ko: 코드가 검증을 통과하지 못했는데 모델이 같은 코드를 돌려주어 여기서 멈춥니다. 이유는 마지막 판정에 있습니다.
try_again:
  en: Reply here with other wording, an example, or your own code.
  ko: 표현을 바꾼 요청이나 예시, 직접 작성한 코드를 여기에 남겨 주세요.
reword_or_keep:
  en: Could you put it another way? Or reply `keep` to decide on the code as it is.
  ko: 다르게 설명해 주시겠어요? 지금 코드로 결재하시려면 `그대로`라고 답해 주세요.
no_tests:
  en: No tests could be written for this code. {problem}
  ko: 이 코드의 테스트를 작성하지 못했습니다. {problem}
tests_dropped:
  en: "Only model-written tests still fail. Your examples outrank them, so I'm setting these aside and having the code reviewed again:\n\n{failures}"
  ko: "모델이 작성한 테스트만 계속 실패합니다. 보내 주신 예시가 우선이므로 다음 테스트를 제외하고 다시 검증받겠습니다.\n\n{failures}"
tests_rewritten:
  en: "The model's code and its tests disagree, and there is no example of yours to decide. I had the tests written again, without showing the code, for a new review. These had failed:\n\n{failures}"
  ko: "모델의 코드와 테스트가 서로 맞지 않는데 판단할 예시가 없습니다. 코드를 보여 주지 않고 테스트를 새로 작성해 다시 검증받겠습니다. 실패했던 테스트는 다음과 같습니다.\n\n{failures}"
