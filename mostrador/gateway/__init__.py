"""HTTP: chat API, web chat, webhooks, MCP server and staff console."""
