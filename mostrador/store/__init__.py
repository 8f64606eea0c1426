"""PostgreSQL: numbered migrations and one function per query."""
