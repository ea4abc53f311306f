"""How far does counting get you?"""
