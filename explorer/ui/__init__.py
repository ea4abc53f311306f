"""State, caches, page parts and browser components: the only package that imports Streamlit."""
