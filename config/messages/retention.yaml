pruned:
  en: Results, files and notes are kept for a limited time, and this request's are gone. Its audit trail remains.
  ko: 보관 기간이 지나 이 요청의 결과, 파일, 메모를 지웠습니다. 감사 기록은 남아 있습니다.
too_old:
  en: That request is too old to run again. Send it as a new message.
  ko: 너무 오래된 요청이라 다시 실행할 수 없습니다. 새 메시지로 보내 주세요.
erased:
  en: (erased)
  ko: (삭제됨)
erased_file:
  en: A file was erased.
  ko: 파일을 삭제했습니다.
stopped_to_erase:
  en: An operator stopped this request in order to erase it.
  ko: 운영자가 이 요청을 삭제하기 위해 중지했습니다.
no_such_run:
  en: No run's id begins with {start}.
  ko: ID가 {start}(으)로 시작하는 실행이 없습니다.
several_runs:
  en: Several runs' ids begin with {start}. Give more of it.
  ko: ID가 {start}(으)로 시작하는 실행이 여러 개입니다. ID를 더 길게 입력해 주세요.
