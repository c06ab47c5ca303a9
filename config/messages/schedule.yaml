help:
  en: |-
    A schedule sends a request in your name, each time in a new thread here.
    • `/desk schedule add every weekday 9:00 summarise the open incidents`
    • Other times: `daily at 9am`, `every monday 18:30`, `every 2 hours`, `every hour from 9 to 5`, or cron such as `0 9 1 * *`.
    • Times are in your Slack time zone, unless one such as `Europe/Paris` or `Seoul time` follows the time.
    • I show how I read it, and nothing is scheduled until you confirm.
    • `/desk schedule list` shows yours, and `/desk schedule remove` with an id ends one.
    You can have {count} schedules, each firing at most every {minutes} minutes.
  ko: |-
    예약해 두면 정해진 때마다 이곳의 새 스레드에서 내 이름으로 요청을 보냅니다.
    • `/desk 예약 추가 평일 오전 9시 미해결 장애를 요약해 줘`
    • `매일 09:00`, `매주 월요일 18:30`, `2시간마다`, 또는 `0 9 1 * *` 같은 cron 식도 됩니다.
    • 시각 뒤에 `Asia/Seoul`, `한국시간` 같은 시간대를 쓰지 않으면 내 Slack 시간대를 따릅니다.
    • 어떻게 이해했는지 먼저 보여 드리고, 확인을 눌러야 예약됩니다.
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
  en: "There is no schedule with the id {id} that you can remove. Only its owner or an approver can. `/desk schedule list` shows yours."
  ko: "삭제할 수 있는 예약 중에 이 ID는 없습니다: {id}. 예약한 사람이나 승인자만 삭제할 수 있습니다. 내 예약은 `/desk 예약 목록`에서 볼 수 있습니다."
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
  en: "I read the time as `{words}`, but `{rest}` seems to say more about it. Use a zone such as `Asia/Seoul`, or five cron fields, for such a time. If that is the start of the request, put the time in quotes."
  ko: "시각을 `{words}`까지 읽었는데 `{rest}` 부분도 시각처럼 보입니다. 시간대는 `Asia/Seoul`처럼, 복잡한 일정은 필드 다섯 개짜리 cron 식으로 써 주세요. 그 부분이 요청의 시작이라면 시각을 따옴표로 묶어 주세요."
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
not_understood:
  en: "I read the time as `{words}`, but I do not understand `{rest}`."
  ko: "시각을 `{words}`까지 읽었지만 `{rest}` 부분은 이해하지 못했습니다."
bad_window:
  en: "I cannot keep `{words}`. The hours must lie within one day, and the interval must be whole hours or divide an hour. Five cron fields can say more."
  ko: "`{words}` 일정은 쓸 수 없습니다. 시작과 끝이 같은 날이어야 하고, 간격은 시간 단위이거나 한 시간을 고르게 나눠야 합니다. 그 밖의 일정은 cron 식으로 써 주세요."
without_add:
  en: "Nothing was scheduled or sent. To schedule it, put `/desk schedule add` before the text below. To ask an agent just once, begin with another word, such as “please”."
  ko: "예약하거나 보낸 것은 없습니다. 예약하려면 아래 내용 앞에 `/desk 예약 추가`를 붙여 주세요. 에이전트에게 한 번만 요청하려면 다른 말로 시작해 주세요."
cannot_post:
  en: "I cannot post in this conversation ({reason}), so nothing was scheduled. Invite me with `/invite`, or add the schedule in a direct message with me."
  ko: "이 대화에는 글을 올릴 수 없어({reason}) 예약하지 않았습니다. `/invite`로 저를 초대하거나, 저와의 DM에서 예약해 주세요."
too_long:
  en: "That request is too long for a schedule. Shorten it by {count} characters or more."
  ko: "예약하기에는 요청이 너무 깁니다. {count}자 이상 줄여 주세요."
proposed:
  en: "Is this right? Nothing is scheduled until you confirm."
  ko: "이대로 예약할까요? 확인을 누르기 전에는 예약되지 않습니다."
reading:
  en: "*When:* {reading} ({zone})"
  ko: "*일정:* {reading} ({zone})"
next_times:
  en: "*The next three times*, in your time zone ({zone}):"
  ko: "*다음 세 번의 실행*, 내 시간대({zone}) 기준:"
exact_request:
  en: "*The request*, sent to {agent} in your name:"
  ko: "내 이름으로 {agent}에게 보낼 *요청*:"
confirm:
  en: "Confirm"
  ko: "확인"
edit:
  en: "Edit"
  ko: "수정"
edit_title:
  en: "Edit the schedule"
  ko: "예약 수정"
review:
  en: "Review"
  ko: "검토"
when_label:
  en: "When"
  ko: "일정"
when_hint:
  en: "For example: every weekday at 9am Europe/Paris"
  ko: "예: 평일 오전 9시 한국시간"
request_label:
  en: "Request"
  ko: "요청"
already_confirmed:
  en: "You have confirmed this already, so nothing more was added. `/desk schedule list` shows your schedules."
  ko: "이미 확인한 예약이라 새로 추가하지 않았습니다. 내 예약은 `/desk 예약 목록`에서 볼 수 있습니다."
stale:
  en: "This was shown too long ago, so nothing was scheduled now. Press Edit to see the next times afresh."
  ko: "표시된 지 오래되어 예약하지 않았습니다. 수정을 눌러 다음 실행 시각을 다시 확인해 주세요."
removed_theirs:
  en: "Removed the schedule `{id}` of {user}, who is being told."
  ko: "{user} 님의 `{id}` 예약을 삭제했습니다. 본인에게도 알립니다."
removed_by:
  en: "{user}, an approver, removed your schedule `{id}`:"
  ko: "승인자 {user} 님이 내 `{id}` 예약을 삭제했습니다:"
weekday_names:
  en: "Sun Mon Tue Wed Thu Fri Sat"
  ko: "일 월 화 수 목 금 토"
month_names:
  en: "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec"
  ko: "1월 2월 3월 4월 5월 6월 7월 8월 9월 10월 11월 12월"
reads_days_apart:
  en: "every {count} days, counted from now"
  ko: "지금부터 {count}일마다"
reads_hours_apart:
  en: "every {count} hours, counted from now"
  ko: "지금부터 {count}시간마다"
reads_minutes_apart:
  en: "every {count} minutes, counted from now"
  ko: "지금부터 {count}분마다"
reads_seconds_apart:
  en: "every {count} seconds, counted from now"
  ko: "지금부터 {count}초마다"
reads_hourly:
  en: "every hour, counted from now"
  ko: "지금부터 1시간마다"
reads_daily:
  en: "every day"
  ko: "매일"
reads_weekdays:
  en: "every {weekdays}"
  ko: "매주 {weekdays}요일"
reads_dates:
  en: "on day {dates} of the month"
  ko: "매월 {dates}일"
reads_either:
  en: "on day {dates} of the month, and also every {weekdays}"
  ko: "매월 {dates}일과 매주 {weekdays}요일"
reads_both:
  en: "on day {dates} of the month, if that is a {weekdays}"
  ko: "매월 {dates}일 중 {weekdays}요일"
reads_months:
  en: "{days}, only in {months}"
  ko: "{months}에만, {days}"
reads_at:
  en: "{days}, at {times}"
  ko: "{days} {times}"
reads_evenly:
  en: "{days}, every {count} minutes from {first} to {last}"
  ko: "{days} {first}부터 {last}까지 {count}분마다"
reads_unevenly:
  en: "{days}, at minute {minutes} of hour {hours}"
  ko: "{days} {hours}시의 {minutes}분"
