"""The SQL layer: connections, tables, migrations and commits, on SQLite and PostgreSQL."""
