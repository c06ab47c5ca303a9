pruned:
  en: Results, files and notes are kept for a limited time, and this request's are gone. Its audit trail remains.
  ko: 보관 기간이 지나 이 요청의 결과, 파일, 메모를 지웠습니다. 감사 기록은 남아 있습니다.
too_old:
  en: That request is too old to run again. Send it as a new message.
  ko: 너무 오래된 요청이라 다시 실행할 수 없습니다. 새 메시지로 보내 주세요.
