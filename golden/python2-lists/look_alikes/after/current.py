def first(table: dict):
    return table.keys(), range(3)
