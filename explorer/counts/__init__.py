"""Language by counting: n-gram models, TF-IDF, co-occurrence and its SVD."""
