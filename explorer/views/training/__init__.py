"""What does one training step do?"""
