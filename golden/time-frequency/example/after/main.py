import pandas as pd

hours = pd.date_range("2018", periods=48, freq="h")
monthly = pd.Series(1, hours).resample("ME").sum()
daily = pd.Series(1, hours).resample("D").sum()
