"""The views of /why: which words and which parts of a model made a prediction."""
