# What ruff found. A key is ruff's code, or the name that agents/reviewer/lint gives to several.
at_line:
  en: "Line {line}: {text} ({code})."
  ko: "{line}번째 줄: {text}({code})."
more:
  en: "More of these, not shown: {count}."
  ko: "이 밖에 {count}건이 더 있습니다."
failed:
  en: "The static checks gave no result, because ruff failed. The reviewer's log gives the cause."
  ko: "ruff에 문제가 생겨 정적 검사를 하지 못했습니다. 원인은 검증자 로그에 있습니다."
other:
  en: "this may be a bug"
  ko: "버그일 수 있는 코드입니다. ruff 규칙 설명을 확인해 주세요"
other_risk:
  en: "this may be a security risk"
  ko: "보안상 위험할 수 있는 코드입니다. ruff 규칙 설명을 확인해 주세요"

# Defects.
F821:
  en: "{name} is not defined"
  ko: "{name} 이름이 정의되어 있지 않습니다"
F822:
  en: "__all__ lists a name that is not defined"
  ko: "__all__에 정의되지 않은 이름이 있습니다"
F823:
  en: "a local variable is read before it is set"
  ko: "지역 변수에 값을 넣기 전에 읽습니다"
filled_default:
  en: "the default of {name} is changed here, so each call sees what earlier calls left in it; use None as the default"
  ko: "{name} 매개변수의 기본값을 직접 바꾸므로 이전 호출에서 넣은 값이 다음 호출에 남습니다. 기본값으로 None을 써 주세요"
format:
  en: "the format string is invalid or does not fit its values"
  ko: "서식 문자열이 잘못되었거나 넘긴 값과 맞지 않습니다"
tuple_condition:
  en: "the condition is a tuple, so it is always true"
  ko: "조건이 튜플이어서 항상 참입니다"
special_method:
  en: "this special method gives a kind of value that Python refuses from it"
  ko: "이 특수 메서드가 돌려줄 수 없는 종류의 값을 돌려줍니다"
F633:
  en: "print >> is Python 2; use print(..., file=...)"
  ko: "print >> 구문은 Python 2 문법입니다. print(..., file=...) 형식으로 써 주세요"
F901:
  en: "NotImplemented is not an exception; raise NotImplementedError"
  ko: "NotImplemented는 예외가 아닙니다. NotImplementedError를 써 주세요"
B002:
  en: "++ and -- change nothing in Python; use += 1 or -= 1"
  ko: "Python에서 ++와 --는 값을 바꾸지 않습니다. += 1이나 -= 1을 써 주세요"
B016:
  en: "only an exception can be raised, and this is a plain value"
  ko: "예외가 아닌 값은 raise할 수 없습니다"
B030:
  en: "except takes an exception class or a tuple of them"
  ko: "except에는 예외 클래스나 그 튜플만 적을 수 있습니다"
PLE0241:
  en: "the class names the same base twice"
  ko: "같은 부모 클래스를 두 번 적었습니다"
PLE1132:
  en: "the call gives the same keyword twice"
  ko: "같은 키워드 인자를 두 번 넘깁니다"

# Risks.
B006:
  en: "the default of {name} is one mutable object that all calls share"
  ko: "{name} 매개변수의 기본값이 변경 가능한 객체여서 모든 호출이 함께 씁니다"
S608:
  en: "SQL is built from a string, which allows SQL injection; pass the values as parameters"
  ko: "문자열을 조합해 SQL을 만들므로 SQL 인젝션이 가능합니다. 값은 매개변수로 넘겨 주세요"
runs_text:
  en: "text is run as code, so whoever supplies it can do anything"
  ko: "문자열을 코드로 실행하므로 입력하는 사람이 무엇이든 실행할 수 있습니다"
shell:
  en: "a command goes through the shell, where its input can add commands"
  ko: "명령을 셸로 실행하므로 입력값으로 다른 명령을 끼워 넣을 수 있습니다"
weak_hash:
  en: "this hash is too weak for passwords or signatures"
  ko: "비밀번호나 서명에 쓰기에는 약한 해시입니다"
password:
  en: "a password or token seems to be written into the code"
  ko: "비밀번호나 토큰을 코드에 직접 적은 것으로 보입니다"
loads_objects:
  en: "loading untrusted data this way can run code"
  ko: "믿을 수 없는 데이터를 이렇게 불러오면 코드가 실행될 수 있습니다"
no_certificate:
  en: "the server's certificate is not verified"
  ko: "서버 인증서를 검증하지 않습니다"
S108:
  en: "other users can predict this temporary path; use tempfile"
  ko: "다른 사용자가 예측할 수 있는 임시 경로입니다. tempfile을 써 주세요"
S113:
  en: "the request has no timeout, so it can wait for ever"
  ko: "요청에 제한 시간이 없어 끝없이 기다릴 수 있습니다"
S310:
  en: "an address from outside could also open a local file"
  ko: "외부에서 받은 주소로 로컬 파일까지 열 수 있습니다"
S311:
  en: "random is predictable; use secrets for anything secret"
  ko: "random의 값은 예측할 수 있습니다. 비밀 값에는 secrets를 써 주세요"
PLE2502:
  en: "hidden characters change the direction of the text, so it may not run as it reads"
  ko: "글자 방향을 바꾸는 숨은 문자가 있어 보이는 것과 다르게 실행될 수 있습니다"

# Advice.
undefined_hint:
  en: "the type hint {name} is not defined, which fails before Python 3.14"
  ko: "{name} 타입 힌트가 정의되어 있지 않아 Python 3.14 이전에는 오류가 날 수 있습니다"
no_effect:
  en: "this value is computed and never used"
  ko: "계산한 값을 사용하지 않습니다"
swallowed:
  en: "any exception is dropped here without a trace"
  ko: "어떤 예외가 나도 기록 없이 넘어갑니다"
blocks:
  en: "this call blocks the event loop"
  ko: "이 호출은 이벤트 루프를 멈추게 합니다"
no_zone:
  en: "this date or time has no time zone"
  ko: "시간대가 없는 날짜나 시각입니다"
F601:
  en: "the dict has the same key twice"
  ko: "딕셔너리에 같은 키가 두 번 있습니다"
F632:
  en: "is compares identity; use == for a value"
  ko: "is는 같은 객체인지를 비교합니다. 값은 ==로 비교해 주세요"
F811:
  en: "this replaces an earlier definition that was never used"
  ko: "한 번도 쓰지 않은 앞의 정의를 덮어씁니다"
B005:
  en: "strip removes any of these characters, not the word as a whole"
  ko: "strip은 단어가 아니라 그 안의 글자를 하나씩 지웁니다"
B008:
  en: "this default is computed once, not at each call"
  ko: "이 기본값은 호출할 때마다가 아니라 한 번만 계산됩니다"
B012:
  en: "leaving a finally block this way drops any exception"
  ko: "finally 블록을 이렇게 빠져나가면 예외가 사라집니다"
B020:
  en: "the loop variable replaces what the loop runs over"
  ko: "반복 변수가 반복 대상을 덮어씁니다"
B023:
  en: "this function sees the loop variable's latest value, not the one from its own turn"
  ko: "이 함수는 만들어질 때의 값이 아니라 반복 변수의 마지막 값을 봅니다"
