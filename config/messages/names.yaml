# What people call the built-in agents and their skills. Any other name is shown as its operator wrote it.
agent_manager: {en: manager, ko: 매니저}
agent_worker: {en: worker, ko: 실무자}
agent_reviewer: {en: reviewer, ko: 검증자}
skill_implement_function: {en: implement_function, ko: 함수 구현}
skill_review_code: {en: review_code, ko: 코드 검증}
