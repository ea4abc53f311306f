"""A live room: a class follows its lecturer on phones, and votes. See docs/teaching.md."""
