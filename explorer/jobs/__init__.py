"""Slow work, done in other processes so that it blocks nobody. Nothing here imports Streamlit."""
