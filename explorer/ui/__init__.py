"""The Streamlit host, and the only package that imports Streamlit. Start at `shell.py`."""
