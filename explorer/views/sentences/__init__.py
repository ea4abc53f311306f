"""Which passages mean the same?"""
