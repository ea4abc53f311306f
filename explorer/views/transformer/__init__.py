"""What happens to a token on its way through?"""
