"""How can a word be a list of numbers?"""
