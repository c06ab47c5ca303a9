help:
  en: |-
    A schedule sends a request in your name, each time in a new thread here.
    • `/desk schedule add every weekday 9:00 summarise the open incidents`
    • Other times: `daily at 9am`, `every monday 18:30`, `every 2 hours`, or cron such as `0 9 1 * *`.
    • Times are in your Slack time zone, unless one such as `Europe/Paris` follows the time.
    • `/desk schedule list` shows yours, and `/desk schedule remove` with an id ends one.
    You can have {count} schedules, each firing at most every {minutes} minutes.
  ko: |-
    예약해 두면 정해진 때마다 이곳의 새 스레드에서 내 이름으로 요청을 보냅니다.
    • `/desk 예약 추가 평일 오전 9시 미해결 장애를 요약해 줘`
    • `매일 09:00`, `매주 월요일 18:30`, `2시간마다`, 또는 `0 9 1 * *` 같은 cron 식도 됩니다.
    • 시각 뒤에 `Asia/Seoul` 같은 시간대를 쓰지 않으면 내 Slack 시간대를 따릅니다.
    • `/desk 예약 목록`으로 내 예약을 보고, `/desk 예약 삭제` 뒤에 ID를 써서 지웁니다.
    예약은 한 사람당 {count}개까지이고, 간격은 {minutes}분 이상이어야 합니다.
added:
  en: "Scheduled. To end it: `/desk schedule remove {id}`"
  ko: "예약했습니다. 그만하려면: `/desk 예약 삭제 {id}`"
unchecked:
  en: Slack did not tell me in time about your account, so nothing was scheduled. Please try again.
  ko: Slack에서 계정 정보를 제때 확인하지 못해 예약하지 않았습니다. 다시 시도해 주세요.
next:
  en: "Next: {when}"
  ko: "다음 실행: {when}"
listed:
  en: "Your schedules: {count}"
  ko: "내 예약: {count}개"
none:
  en: You have no schedules. `/desk schedule` shows how to add one.
  ko: 예약이 없습니다. 추가하는 방법은 `/desk 예약`에서 볼 수 있습니다.
removed:
  en: "Removed the schedule `{id}`: {request}"
  ko: "`{id}` 예약을 삭제했습니다: {request}"
refused:
  en: "A schedule of yours was due, but could not start. It will try again next time. To end it: `/desk schedule remove {id}`"
  ko: "예약한 요청을 시작하지 못했습니다. 다음 차례에 다시 시도합니다. 그만하려면: `/desk 예약 삭제 {id}`"
last_refused:
  en: "Its last firing was refused:"
  ko: "지난 실행이 거부되었습니다:"
no_id:
  en: Add the id of the schedule to remove. `/desk schedule list` shows it.
  ko: 삭제할 예약의 ID를 함께 써 주세요. ID는 `/desk 예약 목록`에서 볼 수 있습니다.
not_found:
  en: "You have no schedule with the id {id}. `/desk schedule list` shows yours."
  ko: "내 예약 중에 이 ID는 없습니다: {id}. `/desk 예약 목록`에서 확인해 주세요."
bad_when:
  en: I could not read when to send it. Begin with a time such as `every weekday 9:00` or `every 2 hours`, or with five cron fields.
  ko: 언제 보낼지 알아보지 못했습니다. `평일 오전 9시`, `2시간마다` 또는 필드 다섯 개짜리 cron 식으로 시작해 주세요.
no_time:
  en: The time of day is missing. Put one such as `9:00` or `6pm` after the day.
  ko: 시각이 빠졌습니다. 날짜나 요일 뒤에 `09:00`, `오후 6시`처럼 써 주세요.
bad_time:
  en: "There is no such time of day: {time}"
  ko: "없는 시각입니다: {time}"
bad_field:
  en: "I cannot use `{field}` there. That field takes {low} to {high}, as a list, a rising range or a step."
  ko: "`{field}` 부분을 쓸 수 없습니다. 이 자리에는 {low}부터 {high}까지의 값이나 그 목록, 오름차순 범위, 간격을 씁니다."
bad_zone:
  en: "{zone} is not an IANA time zone name. Use one such as `America/New_York` or `Asia/Seoul`."
  ko: "IANA 시간대 이름이 아닙니다: {zone}. `Asia/Seoul`이나 `America/New_York`처럼 써 주세요."
left_over:
  en: "I read the time as `{words}`, but `{rest}` seems to say more about it. Use five cron fields for such a time. If that is the start of the request, put the time in quotes."
  ko: "시각을 `{words}`까지 읽었는데 `{rest}` 부분도 시각처럼 보입니다. 이런 일정은 필드 다섯 개짜리 cron 식으로 써 주세요. 그 부분이 요청의 시작이라면 시각을 따옴표로 묶어 주세요."
no_request:
  en: The request is missing. Write it after the time.
  ko: 요청 내용이 빠졌습니다. 시각 뒤에 써 주세요.
never:
  en: That would never fire, because none of those months has that day.
  ko: 그 달에는 그런 날짜가 없어 한 번도 실행되지 않습니다.
too_often:
  en: "That is too often. Firings must be at least {minutes} minutes apart."
  ko: "너무 잦습니다. 간격은 {minutes}분 이상이어야 합니다."
too_rare:
  en: "An interval can be at most {days} days."
  ko: "간격은 {days}일을 넘을 수 없습니다."
too_many:
  en: "You already have {count} schedules, which is the limit. Remove one first."
  ko: "예약이 이미 한도인 {count}개입니다. 하나를 먼저 삭제해 주세요."
fired:
  en: "Scheduled request from {user}. They or an approver can stop it with `/desk schedule remove {id}`"
  ko: "{user} 님이 예약한 요청입니다. 본인이나 승인자가 `/desk 예약 삭제 {id}` 명령으로 중단할 수 있습니다."
