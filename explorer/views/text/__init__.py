"""What did the app read from my files?"""
