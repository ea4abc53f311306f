"""What is this, and where do I begin?"""
