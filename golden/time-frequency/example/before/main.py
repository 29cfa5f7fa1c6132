import pandas as pd

hours = pd.date_range("2018", periods=48, freq="H")
monthly = pd.Series(1, hours).resample("M").sum()
daily = pd.Series(1, hours).resample("D").sum()
