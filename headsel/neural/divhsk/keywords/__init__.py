"""Where keywords come from: attention heads, a statistical model or a knowledge graph."""
