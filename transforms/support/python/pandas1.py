"""What pandas 1 did, where today's pandas has no one call that does the same."""

import contextlib
from typing import Any

import pandas as pd


def append(
    table: Any,
    other: Any,
    ignore_index: bool = False,
    verify_integrity: bool = False,
    sort: bool = False,
) -> Any:
    """The `append` of a DataFrame or a Series. A dict or a Series is one row of a DataFrame."""
    if isinstance(table, pd.Index):
        return table.append(other)
    others = list(other) if isinstance(other, list | tuple) else [other]
    if isinstance(table, pd.DataFrame) and not all(isinstance(it, pd.DataFrame) for it in others):
        others = [pd.DataFrame(others)]
    joined = pd.concat(
        [table, *others],
        ignore_index=ignore_index,
        verify_integrity=verify_integrity,
        sort=bool(sort),
    )
    if len(table) or not isinstance(table, pd.DataFrame):
        return joined
    # Columns without rows have the type `object` unless one was given, and would spread it.
    floats = {name: dtype for name, dtype in table.dtypes.items() if dtype.kind == "f"}
    return joined.infer_objects().astype(floats)


def item(row: Any, key: int) -> Any:
    """`row[key]`, where a number is a position unless the labels are numbers too."""
    if not isinstance(row, pd.Series):
        return row[key]
    labels = row.index.get_level_values(0).inferred_type
    return row[key] if "integer" in labels or labels == "floating" else row.iloc[key]


def read_csv(
    source: Any,
    *,
    parse_dates: Any = False,
    date_parser: Any = None,
    index_col: Any = None,
    squeeze: bool = False,
    **options: Any,
) -> Any:
    """A date of several columns comes first, in place of them. The index is chosen after that."""
    indices = list(index_col) if isinstance(index_col, list | tuple) else [index_col]
    indices = [it for it in indices if it is not None and it is not False]
    dates = indices if parse_dates is True else parse_dates or []
    named = list(dates.items()) if isinstance(dates, dict) else [(None, it) for it in dates]
    keys = [key for _, it in named for key in (it if isinstance(it, list) else [it])]
    options["converters"] = {**dict.fromkeys(keys, str), **(options.get("converters") or {})}
    table = pd.read_csv(source, index_col=False if index_col is False else None, **options)
    columns, joined = list(table.columns), {}
    for name, given in named:
        parts = given if isinstance(given, list) else [given]
        labels = [it if it in columns else columns[it] for it in parts]
        parsed = _dates([table[it].to_numpy(object) for it in labels], date_parser, options)
        if isinstance(given, list):
            joined[name or "_".join(map(str, labels))] = parsed, labels
        else:
            table[labels[0]] = parsed
    for place, (name, (parsed, labels)) in enumerate(joined.items()):
        table = table.drop(columns=labels, errors="ignore")
        table.insert(place, name, parsed)
    if indices:
        table = table.set_index(
            [it if isinstance(it, str) else table.columns[it] for it in indices]
        )
    return table.squeeze("columns") if squeeze else table


def _dates(columns: list[Any], parser: Any, options: Any) -> Any:
    """A parser was given whole columns, or else each row's joined text, or else its parts."""
    rows = list(zip(*columns, strict=True))
    texts = [" ".join(row) for row in rows]
    if parser is None:
        return pd.to_datetime(texts, format="mixed", dayfirst=options.get("dayfirst", False))
    with contextlib.suppress(Exception):
        if isinstance(found := pd.to_datetime(parser(*columns)), pd.Index):
            return found
    try:
        return pd.to_datetime([parser(text) for text in texts])
    except TypeError:
        return pd.to_datetime([parser(*row) for row in rows])
