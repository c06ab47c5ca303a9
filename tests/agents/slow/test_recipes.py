import pytest

from threadesk.agents.code.request import read
from threadesk.agents.worker.cookbook import recipe_for, recipes

# For each recipe: an English request, a Korean one and a near miss.
REQUESTS = {
    "is_valid_url": ("validate a URL", "URL 검증 함수", "check that a URL is reachable"),
    "is_valid_phone": ("validate a phone number", "국제 전화번호 검증 함수", "validate a US phone number in Java"),
    "is_korean_mobile": (
        "validate a Korean mobile number",
        "핸드폰 번호를 검증하는 함수 만들어줘",
        "휴대폰 번호 인증 문자 발송",
    ),
    "format_korean_phone": (
        "format a Korean phone number",
        "전화번호에 하이픈을 넣는 함수",
        "전화번호에서 하이픈 제거",
    ),
    "is_valid_business_number": (
        "validate a Korean business registration number",
        "사업자등록번호를 검증하는 함수",
        "사업자등록번호 휴폐업 조회",
    ),
    "initial_consonants": (
        "extract Korean initial consonants",
        "한글에서 초성을 추출하는 함수",
        "초성으로 검색하는 함수",
    ),
    "attach_particle": ("attach the right Korean particle", "받침에 따라 조사를 붙이는 함수", "조사를 제거하는 함수"),
    "amount_in_korean": ("convert a number to Korean words", "숫자를 한글로 바꾸는 함수", "한글을 숫자로 변환"),
    "mask_email": ("mask an email address", "이메일을 마스킹하는 함수", "unmask an email address"),
    "mask_number": (
        "mask a credit card number",
        "카드번호 마스킹 함수",
        "mask a card number except the first 6 digits",
    ),
    "mask_name": ("mask a person's name", "이름을 마스킹하는 함수", "파일 이름 마스킹"),
    "is_valid_card_number": ("validate a credit card number", "카드번호 검증 함수", "generate a credit card number"),
    "password_strength": (
        "check password strength",
        "비밀번호 강도를 측정하는 함수",
        "check password strength with zxcvbn",
    ),
    "generate_password": (
        "generate a secure random password",
        "임시 비밀번호 생성 함수",
        "generate a password without symbols",
    ),
    "chunked": ("split a list into chunks of size n", "리스트를 n개씩 나누는 함수", "split a list into n chunks"),
    "flatten_dict": ("flatten a nested dict", "중첩된 딕셔너리를 평탄화하는 함수", "unflatten a dict"),
    "deep_merge": (
        "deep merge two dicts",
        "딕셔너리를 재귀적으로 병합하는 함수",
        "deep merge two dicts and concatenate lists",
    ),
    "unique_by": (
        "deduplicate a list of dicts by key",
        "키 기준으로 중복을 제거하는 함수",
        "find duplicate records by key",
    ),
    "retry": ("retry a function with backoff", "실패하면 재시도하는 함수", "async retry with jitter"),
    "calculate_age": ("calculate age from date of birth", "생년월일로 만 나이를 계산하는 함수", "세는 나이 계산 함수"),
    "add_business_days": (
        "add business days to a date",
        "날짜에 영업일을 더하는 함수",
        "count business days between two dates",
    ),
    "add_months": ("add months to a date", "날짜에 개월을 더하는 함수", "add days to a date"),
    "format_seconds": ("convert seconds to hh:mm:ss", "초를 시분초로 변환하는 함수", "convert hh:mm:ss to seconds"),
    "parse_size": ("parse a file size into bytes", "용량 문자열을 바이트로 변환하는 함수", "get the size of a file"),
    "truncate": (
        "truncate a string with an ellipsis",
        "문자열 말줄임 처리 함수",
        "truncate a string at a word boundary",
    ),
    "safe_filename": ("sanitize a filename", "파일명을 안전하게 바꾸는 함수", "sanitize HTML"),
    "verify_login": ("verify a password", "로그인 검증 함수", "login check with bcrypt"),
    "slugify": ("slugify a title", "슬러그 생성 함수", "unslugify a title"),
    "is_valid_email": ("validate an email", "이메일 검증 함수", "send an email"),
    "format_size": ("format bytes", "파일 크기 포맷 함수", "format bits"),
    "parse_duration": ("parse a duration", "기간 파싱 함수", "format a duration"),
}
every_recipe = pytest.mark.parametrize("recipe", recipes(), ids=lambda recipe: recipe.function)


@every_recipe
async def test_its_tests_can_fail(review, recipe):
    """That they pass is checked through the agents, in test_chain_with_tests.py."""
    broken = f"{recipe.code}\n_real = {recipe.function}\n{recipe.function} = lambda *a, **k: [_real(*a, **k)]"
    assert not (await review(broken, tests=recipe.tests)).passed


@every_recipe
def test_it_alone_answers_and_declines_near_misses(recipe):
    english, korean, miss = REQUESTS[recipe.function]
    for text in (english, f"Please write a Python function to {english}.", korean, *recipe.label.values()):
        assert [each for each in recipes() if each.answers(" ".join(read(text).topic))] == [recipe], text
    for text in (miss, f"{english} in Rust", f"do not {english}", f"{english} and log it", f"자바로 {korean}"):
        assert recipe_for(read(text)) is None, text
