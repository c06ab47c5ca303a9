# Why the reviewer's sandbox could not judge the code. The reviewer's log and `threadesk doctor` give the details.
runtime:
  en: "The sandbox did not start. An operator can run `threadesk doctor` for the cause."
  ko: "샌드박스가 시작되지 않았습니다. 운영자가 `threadesk doctor`로 원인을 확인할 수 있습니다."
no_bubblewrap:
  en: "The reviewer's Python environment needs bubblewrap, which is not installed."
  ko: "리뷰어의 Python 환경에 필요한 bubblewrap이 설치되어 있지 않습니다."
no_isolation:
  en: "The reviewer's machine does not let bubblewrap isolate the code. An operator can run `threadesk doctor` for the cause."
  ko: "리뷰어의 서버에서 bubblewrap이 코드를 격리할 수 없습니다. 운영자가 `threadesk doctor`로 원인을 확인할 수 있습니다."
overloaded:
  en: "The reviewer's machine was too busy to finish running the code, so nothing is known about it. Try again in a moment."
  ko: "리뷰어의 서버가 너무 바빠서 코드를 끝까지 실행하지 못했고, 코드가 맞는지는 알 수 없습니다. 잠시 후 다시 시도해 주세요."
bad_environment:
  en: "`options.environment` in reviewer.yaml does not name a working virtual environment."
  ko: "reviewer.yaml의 `options.environment`가 올바른 가상 환경을 가리키지 않습니다."
