def tabs_only(n):
	if n != 0o7:
		raise ValueError("a, b <> `c` 0755")
	return (lambda pair: pair[0])((n, 00))
