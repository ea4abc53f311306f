"""What is attention?"""
