"""What do TF-IDF, co-occurrence and SVD know about a word?"""
