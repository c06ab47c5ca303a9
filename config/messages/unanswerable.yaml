# An agent's own request for approval, from a server that cannot take the answer.
named:
  en: "{agent} wanted approval for {tools}, but its server cannot take an answer over A2A, so that was not run. Its developer can have it ask as a caller instead: see docs/callers.md in Threadesk's manual."
  ko: "{agent}: {tools} 실행에 승인이 필요했지만, 이 서버는 A2A로 답을 받을 수 없어 실행하지 않았습니다. 개발자가 에이전트를 호출자(caller)로 등록하면 승인을 요청할 수 있습니다. Threadesk 설명서의 docs/callers.md를 참고하세요."
unnamed:
  en: "{agent} wanted approval or input for a tool, but its server cannot take an answer over A2A, so the tool was not run. Its developer can have it ask as a caller instead: see docs/callers.md in Threadesk's manual."
  ko: "{agent}: 도구 실행에 승인이나 입력이 필요했지만, 이 서버는 A2A로 답을 받을 수 없어 실행하지 않았습니다. 개발자가 에이전트를 호출자(caller)로 등록하면 승인을 요청할 수 있습니다. Threadesk 설명서의 docs/callers.md를 참고하세요."
