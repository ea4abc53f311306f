"""How does attention reach beyond its window?"""
