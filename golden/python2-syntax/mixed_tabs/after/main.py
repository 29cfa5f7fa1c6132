def describe(n):
        if n:
            text = """kept
	as it is"""
        else:
            text = ""
        return text
