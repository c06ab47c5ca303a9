label: {en: retry with exponential backoff, ko: 지수 백오프로 재시도}
function: retry
triggers:
  - retr(y|ies)( (call|helper))?( on (failure|error))?( with (exponential )?backoff)?
  - (실패하면 |실패 ?시 )?(지수 ?백오프로? )?재시도(하는)?
keywords:
  - retry 재시도
optional: call failure fail error exponential backoff when 실패 시 지수 백오프
code: |
  import time
  from collections.abc import Callable


  def retry(action: Callable, attempts: int = 3, delay: float = 0.5, errors=(Exception,), sleep=time.sleep):
      """Return what the action returns, doubling the wait after each failure. The last failure is raised."""
      if attempts < 1:
          raise ValueError("attempts must be at least 1")
      for attempt in range(attempts - 1):
          try:
              return action()
          except errors:
              sleep(delay * 2**attempt)
      return action()
tests: |
  import pytest

  def test_retry():
      answers, waits = iter(["x", "y", "7"]), []
      assert retry(lambda: int(next(answers)), sleep=waits.append) == 7
      assert waits == [0.5, 1.0]

  def test_bad_input_is_refused():
      with pytest.raises(ValueError):
          retry(lambda: int("x"), delay=0)
