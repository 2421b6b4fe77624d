"""Headlines from a chat model, guided by a selector's words and held by the checks."""
