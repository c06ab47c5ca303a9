bad_submission:
  en: "This is not a submission that I can review. {problems}"
  ko: "검증 요청의 형식이 올바르지 않습니다. {problems}"
too_long:
  en: "The code, tests and examples are longer than {limit:,} characters together."
  ko: "코드, 테스트, 예시를 합친 길이가 {limit:,}자를 넘습니다."
syntax:
  en: "Line {line}: {error}"
  ko: "{line}번째 줄: {error}"
undocumented:
  en: "{name} has no docstring."
  ko: "{name} 함수에 docstring이 없습니다."
misnamed:
  en: "{old} is not snake_case; name it {new}."
  ko: "함수 이름이 snake_case가 아닙니다: {old} → {new}"
bare_except:
  en: "Line {line}: a bare except also catches Ctrl-C and exit; name the exception."
  ko: "{line}번째 줄: 종류를 적지 않은 except는 Ctrl-C와 종료 요청까지 잡습니다. 잡을 예외를 적어 주세요."
empty:
  en: "{name} is not implemented."
  ko: "{name} 함수가 구현되지 않았습니다."
marker:
  en: "Line {line} is marked as unfinished: {comment}"
  ko: "{line}번째 줄에 미완성 표시가 있습니다: {comment}"

unreadable:
  en: "Could not read this example (write it like f(1) == 2): {example}"
  ko: "이 예시를 읽지 못했습니다(f(1) == 2 형식으로 적어 주세요): {example}"
broken_tests:
  en: "The tests are not valid Python. {problem}"
  ko: "테스트에 문법 오류가 있습니다. {problem}"
untested:
  en: "There is no example, test or doctest to run, so nothing shows that the code works."
  ko: "실행할 예시, 테스트, doctest가 없어 코드가 맞는지 확인할 수 없습니다."
never_called:
  en: "No example or test calls the code, so nothing shows that it works."
  ko: "코드를 호출하는 예시나 테스트가 없어 코드가 맞는지 확인할 수 없습니다."
unavailable:
  en: "Not executed. {cause}"
  ko: "실행하지 못했습니다. {cause}"
switched_off:
  en: "Not executed: the execution check is left out of reviewer.yaml, and nothing passes without it."
  ko: "reviewer.yaml에 execution 검사가 빠져 있어 실행하지 않았습니다. 실행하지 않은 코드는 통과할 수 없습니다."

loading_code:
  en: "Loading the code"
  ko: "코드를 불러오는 중"
loading_tests:
  en: "Loading the tests"
  ko: "테스트를 불러오는 중"
doctest:
  en: "Doctest {call}"
  ko: "doctest {call}"
at_line:
  en: "{error} (line {line})"
  ko: "{error} ({line}번째 줄)"
mismatch:
  en: "{call}: expected {expected}, got {actual}"
  ko: "{call}: 기대한 값 {expected}, 실제 값 {actual}"
not_raised:
  en: "{call}: expected it to raise {expected}, got {actual}"
  ko: "{call}: 기대한 예외 {expected}, 실제 값 {actual}"
raised_instead:
  en: "{call}: expected {expected}, but it raised {error}"
  ko: "{call}: 기대한 결과 {expected}, 발생한 예외 {error}"
raised:
  en: "{where}: raised {error}"
  ko: "{where}: 발생한 예외 {error}"
test_failed:
  en: "{test} failed: {reason}"
  ko: "{test} 실패: {reason}"
out_of_memory:
  en: "MemoryError at the sandbox limit of {memory_mb} MB"
  ko: "MemoryError(샌드박스 메모리 제한 {memory_mb}MB)"
unjudgeable:
  en: "I cannot judge {example}: the result is very large, or an object that only its own class can compare. Give an example about one of its attributes, or its length."
  ko: "이 예시는 판정할 수 없습니다: {example}. 결과가 너무 크거나, 그 클래스만 비교할 수 있는 객체입니다. 속성이나 길이에 대한 예시를 보내 주세요."
too_nested:
  en: "An example or a test is nested too deeply to run."
  ko: "예시나 테스트의 중첩이 너무 깊어 실행할 수 없습니다."
more_failures:
  en: "Further failures, not shown: {count}."
  ko: "이 밖에 {count}건이 더 실패했습니다."
stopped_time:
  en: "{where}: still running at the time limit of {seconds:g} s."
  ko: "{where}: 제한 시간 {seconds:g}초 안에 끝나지 않았습니다."
stopped_memory:
  en: "{where}: sandbox limit, it needs more than {memory_mb} MB of memory."
  ko: "{where}: 샌드박스 메모리 제한 {memory_mb}MB를 넘었습니다."
stopped_output:
  en: "{where}: sandbox limit, more than {output_kb} KB was printed."
  ko: "{where}: 샌드박스 출력 제한 {output_kb}KB를 넘었습니다."
stopped_crash:
  en: "Sandbox limit: it stopped before the checks had finished. Deep recursion is the usual cause."
  ko: "샌드박스 제한으로 실행이 중단되었습니다. 대개 재귀가 너무 깊을 때 생깁니다."
stopped_exit:
  en: "{where}: the code ended the interpreter before the checks had finished."
  ko: "{where}: 검사가 끝나기 전에 코드가 인터프리터를 종료했습니다."

lacks_threads:
  en: "threads"
  ko: "스레드"
lacks_network:
  en: "a network"
  ko: "네트워크"
lacks_processes:
  en: "subprocesses"
  ko: "하위 프로세스"
lacks_scrypt:
  en: "hashlib.scrypt"
  ko: "hashlib.scrypt"
lacks_wide_integers:
  en: "64-bit sizes"
  ko: "64비트 크기"
lacks_file:
  en: "the file {name}"
  ko: "{name} 파일"
lacks_async_fixtures:
  en: "async fixtures"
  ko: "비동기 fixture"
remedy:
  en: "An operator can add a pure-Python package to options.packages in reviewer.yaml. For compiled packages, threads and the rest of Python, options.environment names a virtual environment."
  ko: "순수 Python 패키지는 운영자가 reviewer.yaml의 options.packages에 추가할 수 있습니다. 컴파일된 패키지나 스레드 등이 필요하면 options.environment에 가상 환경을 지정합니다."
remedy_in_environment:
  en: "An operator can install packages in the virtual environment that options.environment in reviewer.yaml names."
  ko: "운영자가 reviewer.yaml의 options.environment에 지정된 가상 환경에 패키지를 설치할 수 있습니다."
no_remedy:
  en: "No sandbox has a network, other processes or your files. Send a test that mocks them."
  ko: "네트워크, 다른 프로세스, 사용자의 파일은 어떤 설정으로도 제공되지 않습니다. mock을 사용하는 테스트를 보내 주세요."

examples_read:
  en: "Your examples, as I read them:"
  ko: "예시를 이렇게 읽었습니다:"
more_examples:
  en: "and {count} more"
  ko: "외 {count}개"
judged_inside:
  en: "{example} (compared beside the code, which could sway the result)"
  ko: "{example} (코드와 같은 곳에서 비교했으므로 코드가 결과에 영향을 줄 수 있습니다)"
not_run:
  en: "Lines that no example or test ran: {lines}."
  ko: "예시와 테스트가 실행하지 않은 줄: {lines}."
skipped:
  en: "Tests that were skipped or expected to fail, and do not count: {count}."
  ko: "건너뛰었거나 실패가 예정되어 근거에서 뺀 테스트: {count}개."

one_example:
  en: "your example"
  ko: "보내 주신 예시 1개"
examples:
  en: "your {count} examples"
  ko: "보내 주신 예시 {count}개"
rests_on_examples:
  en: "This pass rests on {examples}."
  ko: "통과 근거: {examples}."
rests_on_both:
  en: "This pass rests on {examples} and the code's own tests ({count})."
  ko: "통과 근거: {examples}와 코드 자체 테스트 {count}개."
rests_on_tests:
  en: "The code passed only its own tests ({count}); there was no example from you to check it against."
  ko: "코드 자체 테스트 {count}개만 통과했습니다. 대조할 예시는 받지 못했습니다."
no_result:
  en: "{call}: the sandbox reported no result."
  ko: "{call}: 샌드박스에서 결과를 받지 못했습니다."

advice:
  en: "Worth a look:"
  ko: "살펴볼 점:"
overruled:
  en: "{failure}. That contradicts your example {example}, so this test was set aside."
  ko: "{failure}. 보내 주신 예시({example})와 모순되므로 이 테스트는 제외했습니다."
probe_raised:
  en: "I also tried {call}: it raised {error}"
  ko: "추가로 실행한 {call}: 발생한 예외 {error}"
probe_hangs:
  en: "I also tried {call}: it had not ended after 200,000 steps."
  ko: "추가로 실행한 {call}: 20만 단계가 지나도 끝나지 않았습니다."
probe_type:
  en: "I also tried {call}: it returned {actual}, but the return hint says {hint}."
  ko: "추가로 실행한 {call}: 반환 타입 힌트는 {hint}인데 실제 값은 {actual}입니다."
probe_stopped:
  en: "I also tried {call}: it ran into a limit of time, memory or output."
  ko: "추가로 실행한 {call}: 시간, 메모리 또는 출력 제한에 걸렸습니다."
unused_parameter:
  en: "{function} never uses its parameter {name}."
  ko: "{function} 함수가 매개변수를 사용하지 않습니다: {name}"
unused_value:
  en: "{function} sets {name} but never uses it."
  ko: "{function} 함수가 값을 넣기만 하고 사용하지 않는 변수가 있습니다: {name}"
