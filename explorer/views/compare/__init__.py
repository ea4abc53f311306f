"""How do CBOW and skip-gram differ?"""
