"""How does a transformer know word order?"""
