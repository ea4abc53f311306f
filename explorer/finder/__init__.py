"""The index and its search: the views, the lessons and the glossary's terms, in any host."""
