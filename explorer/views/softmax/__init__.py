"""How do you avoid scoring the whole vocabulary?"""
