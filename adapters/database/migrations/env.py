"""Alembic's entry point, shared by every folder of migrations."""

from alembic import context

context.configure(connection=context.config.attributes["connection"], transactional_ddl=True)
context.run_migrations()
