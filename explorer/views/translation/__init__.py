"""How does a decoder read its source?"""
