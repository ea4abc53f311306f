"""How does a neural network predict the next word?"""
