help:
  en: |-
    *Threadesk* hands your request to an agent and keeps the conversation in one thread.
    • `/desk` and your request, a mention or a direct message starts one.
    • Reply in the thread to answer a question or to follow up. Once others talk there, a follow-up takes a mention. Approvals take a button.
    • `/desk status` lists your open requests, and `/desk agents` the agents you can ask.
    • `/desk cancel` stops your newest one here; so does replying `stop` in its thread. `/desk reopen` runs it again if it expired or failed.
    • These words also work alone in a mention, a direct message or a reply.
    • `/desk schedule` shows how to repeat a request on a schedule.
  ko: |-
    *Threadesk*는 요청을 에이전트에게 넘기고 대화를 한 스레드에 모읍니다.
    • `/desk` 뒤에 요청을 쓰거나, 멘션 또는 DM을 보내면 시작합니다.
    • 질문에 답하거나 이어서 요청하려면 스레드에 답글을 쓰세요. 다른 사람도 대화하는 스레드에서는 멘션해야 이어서 요청됩니다. 승인은 버튼으로 합니다.
    • `/desk 상태`는 진행 중인 내 요청을, `/desk 에이전트`는 쓸 수 있는 에이전트를 보여 줍니다.
    • `/desk 취소`는 이곳의 가장 최근 요청을 중지합니다. 스레드에 `중지`라고 써도 됩니다. `/desk 다시 열기`는 만료되거나 실패한 요청을 다시 실행합니다.
    • 이 낱말들은 멘션, DM, 답글에 그것만 써도 됩니다.
    • `/desk 예약`은 요청을 정해진 때마다 반복하는 방법을 알려 줍니다.
asked:
  en: "{user} asked:"
  ko: "{user} 님의 요청:"
cannot_post:
  en: "I cannot post in that conversation ({reason}), so nothing was started. Invite me with `/invite` {bot}, or send me a direct message. Your request was:"
  ko: "그 대화에는 글을 올릴 수 없어({reason}) 아무것도 시작하지 않았습니다. `/invite` {bot} 명령으로 초대하거나 DM을 보내 주세요. 보내신 요청:"
attached:
  en: This is only the beginning. The whole text is in the file {name}.
  ko: 앞부분만 보여 드립니다. 전체 내용은 {name} 파일에 있습니다.
no_open_runs:
  en: You have no open requests.
  ko: 진행 중인 요청이 없습니다.
open_runs:
  en: "Your open requests: {count}"
  ko: "진행 중인 내 요청: {count}개"
cancelled:
  en: "Stopped: {request}"
  ko: "중지했습니다: {request}"
open_thread: {en: thread, ko: 스레드}
not_blank:
  en: This cannot be blank.
  ko: 비워 둘 수 없습니다.
not_uploaded:
  en: Slack would not take the file {name}. Check the app's `files:write` scope and the workspace's upload settings.
  ko: Slack이 {name} 파일을 받지 않았습니다. 앱의 `files:write` 권한과 워크스페이스의 업로드 설정을 확인해 주세요.
empty_file:
  en: The agent sent the file {name}, which is empty.
  ko: 에이전트가 보낸 {name} 파일은 비어 있습니다.
agents:
  en: "Requests here go to *{default}*. To ask another, begin with its name and a colon."
  ko: "이곳의 요청은 *{default}* 에이전트가 받습니다. 다른 에이전트에게 보내려면 이름과 콜론(:)으로 시작하세요."
agent:
  en: "*{name}*: {about}\nSkills: {skills}"
  ko: "*{name}*: {about}\n스킬: {skills}"
agent_unreachable:
  en: "*{name}*: not answering at the moment"
  ko: "*{name}*: 지금은 응답하지 않습니다"
parked:
  en: "I cannot post in the thread of your request “{request}” ({reason}). I keep the posts, and deliver them once I can; a reply in that thread makes me try at once. You can still decide approvals in my Home tab."
  ko: "“{request}” 요청의 스레드에 글을 올릴 수 없습니다({reason}). 글은 보관했다가 올릴 수 있게 되면 전달하며, 그 스레드에 답글을 쓰시면 바로 다시 시도합니다. 승인은 홈 탭에서도 할 수 있습니다."
parked_runs:
  en: "Ended, with posts that I could not deliver: {count}"
  ko: "끝났지만 글을 전달하지 못한 요청: {count}개"
not_posted:
  en: "posts are waiting ({reason})"
  ko: "전달 대기 중({reason})"
copy_from_dm:
  en: "Requested by {user} in a direct message."
  ko: "{user} 님이 DM으로 보낸 요청입니다."
copy_from_channel:
  en: "Requested by {user} in another conversation."
  ko: "{user} 님이 다른 대화에서 보낸 요청입니다."
copy_lacks_file:
  en: The card below is also about the file {name}, which I could not copy here.
  ko: 아래 카드에는 {name} 파일도 포함되지만, 이곳으로 복사하지 못했습니다.
copy_takes_buttons:
  en: Please decide with the buttons on the card. Your reply was not passed on to anyone.
  ko: 카드의 버튼으로 결정해 주세요. 이 답글은 누구에게도 전달되지 않았습니다.
no_copy:
  en: "I could not send this card or its reminder to {user} ({reason}), who may not be able to read this thread. Please let them know: it also waits in my Home tab."
  ko: "이 스레드를 읽지 못할 수 있는 {user} 님에게 카드나 알림을 보내지 못했습니다({reason}). 홈 탭에도 카드가 있다고 직접 알려 주세요."
no_copy_in_channel:
  en: "I could not post this card or its reminder in the approvers' channel {channel} ({reason}). Check that I am a member of it."
  ko: "승인자 채널({channel})에 카드나 알림을 올리지 못했습니다({reason}). 제가 그 채널의 멤버인지 확인해 주세요."
