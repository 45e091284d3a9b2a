"""The MCP server, for an author's own assistant."""
