"""How does text become tokens?"""
