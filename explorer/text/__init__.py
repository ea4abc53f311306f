"""From files to sentences, words and tokens."""
