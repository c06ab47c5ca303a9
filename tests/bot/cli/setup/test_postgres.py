import os
import secrets

import psycopg
from yarl import URL

from tests.support.databases import POSTGRES, database_env, needs_postgres
from threadesk.adapters.database import open_database
from threadesk.bot.cli.setup.doctor import examine
from threadesk.bot.cli.setup.machine import check_databases
from threadesk.bot.store.store import MIGRATIONS


async def found():
    [finding] = [each async for each in check_databases(["bot"])]
    return f"{finding.state} {finding.text}"


async def test_a_server_that_is_down_is_named_without_the_password(capsys):
    os.environ.update(
        DATABASE_URL="postgresql://desk:canary@127.0.0.1:1/canary", THREADESK_AGENT_URL="http://127.0.0.1:1"
    )
    assert await examine() == 1
    [line] = [line for line in capsys.readouterr().out.splitlines() if line.split()[:2] == ["FAIL", "database"]]
    assert "DATABASE_URL" in line
    assert "canary" not in line


@needs_postgres
async def test_rights_and_versions(place):
    os.environ.update(database_env(place))
    role = f"r{secrets.token_hex(6)}"
    as_role = str(URL(POSTGRES).with_user(role).with_password("a-password"))
    assert "will create the schema" in await found()
    with psycopg.connect(POSTGRES, autocommit=True) as admin:
        admin.execute(f"CREATE ROLE {role} LOGIN PASSWORD 'a-password'")
        try:
            os.environ["DATABASE_URL_BOT"] = as_role
            assert "GRANT CREATE ON DATABASE" in await found()
            del os.environ["DATABASE_URL_BOT"]
            async with open_database("bot", MIGRATIONS) as db, db.transaction() as sql:
                assert (await found()).startswith("ok DATABASE_URL: PostgreSQL 1")
                await sql.run("UPDATE alembic_version SET version_num = '999'")
            assert "newer Threadesk" in await found()
            os.environ["DATABASE_URL_BOT"] = as_role
            assert "GRANT USAGE, CREATE ON SCHEMA" in await found()
            admin.execute(f"ALTER ROLE {role} SET default_transaction_read_only = on")
            assert "is read-only" in await found()
        finally:
            admin.execute(f"DROP ROLE {role}")
