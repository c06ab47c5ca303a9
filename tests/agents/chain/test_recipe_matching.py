"""Descriptions in people's own words, and the recipes that they reach."""

import pytest

from threadesk.agents.code.request import read
from threadesk.agents.worker.cookbook import near_recipes, recipe_for

SURE = {
    "It should validate an email address": "is_valid_email",
    "makes a slug from a title": "slugify",
    "tell me if an email is valid": "is_valid_email",
    "something that checks whether a link is valid": "is_valid_url",
    "turn a blog post title into a slug": "slugify",
    "hide part of an email address": "mask_email",
    "how strong is a password": "password_strength",
    "generate a new random password": "generate_password",
    "it should flatten nested json": "flatten_dict",
    "recursively combine two dictionaries": "deep_merge",
    "work out someone's age from their birthday": "calculate_age",
    "show bytes in a human friendly format": "format_size",
    "retrying with exponential backoff": "retry",
    "drop duplicate rows by a key": "unique_by",
    "shorten long text": "truncate",
    "clean up a file name": "safe_filename",
    "verify a credit card with luhn": "is_valid_card_number",
    "the date after n working days": "add_business_days",
    "redact a phone number": "mask_number",
    "just a simple helper to format seconds as HH:MM:SS": "format_seconds",
    "이메일 주소가 유효한지 확인해줘": "is_valid_email",
    "이메일 형식 체크하는 함수 필요해요": "is_valid_email",
    "제목으로 슬러그 만들어줘": "slugify",
    "메일 주소 일부를 가려줘": "mask_email",
    "비번 강도 체크": "password_strength",
    "랜덤 비번 생성해줘": "generate_password",
    "생일로 나이 구하는 함수": "calculate_age",
    "중첩 딕셔너리 펼쳐줘": "flatten_dict",
    "딕셔너리 두 개를 재귀적으로 합쳐줘": "deep_merge",
    "단어에서 초성만 뽑아줘": "initial_consonants",
    "사업자번호가 올바른지 검사": "is_valid_business_number",
    "핸드폰 번호 유효성 체크": "is_korean_mobile",
    "전화번호에 하이픈 붙여줘": "format_korean_phone",
    "이름 가운데 글자 가리기": "mask_name",
    "카드번호 별표 처리": "mask_number",
    "받침에 따라 알맞은 조사 골라줘": "attach_particle",
    "실패시 재시도 해주는 함수": "retry",
    "파일 용량을 보기 좋게 표시해줘": "format_size",
    "링크가 유효한지 확인": "is_valid_url",
    "긴 텍스트 말줄임표 처리해줘": "truncate",
}
NEAR = {
    "validate an email address and look up its MX record": "is_valid_email",
    "slugify with underscores": "slugify",
    "get the title from a slug": "slugify",
    "split a list into n chunks": "chunked",
    "login check with bcrypt": "verify_login",
    "convert hh:mm:ss to seconds": "format_seconds",
    "make a strong password": "generate_password",
    "make a valid URL": "is_valid_url",
    "유효한 카드 번호 만들어줘": "is_valid_card_number",
    "emails": "is_valid_email",
    "한글을 숫자로 변환": "amount_in_korean",
    "로그인 검증 함수를 JWT로 만들어줘": "verify_login",
    "전화번호 검사": "is_valid_phone",
}


@pytest.mark.parametrize(("text", "function"), SURE.items())
def test_a_description_reaches_its_recipe(text, function):
    recipe = recipe_for(read(text))
    assert (recipe and recipe.function) == function


@pytest.mark.parametrize(("text", "function"), NEAR.items())
def test_a_near_one_is_only_offered(text, function):
    assert recipe_for(read(text)) is None
    assert function in [recipe.function for recipe in near_recipes(read(text))]


@pytest.mark.parametrize("text", ["the company sales report", "a CSV parser", "sort a list", "피보나치 수열 함수"])
def test_nothing_unrelated_is_offered(text):
    assert near_recipes(read(text)) == []
