"""What does each head look at?"""
