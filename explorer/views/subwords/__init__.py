"""How can an unseen word have a vector?"""
