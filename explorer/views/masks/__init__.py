"""What may each token see?"""
