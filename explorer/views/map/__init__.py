"""Which words lie close together?"""
