import io
from datetime import datetime

import pandas as pd
import tensorflow as tf
from arrays import show
from pandas import read_csv

SALES = "month,sold\n1-01,2.5\n1-02,3.5\n2-11,4\n"
HOURS = "no,year,month,day,level\n1,2010,1,2,7\n2,2011,03,4,8\n"


def of_a_month(text):
    return datetime.strptime("190" + text, "%Y-%m")


def describe(table):
    labels = list(getattr(table, "columns", [type(table).__name__]))
    print(labels, table.index.name, [str(it) for it in table.index], table.astype(str).values.shape)


sold = read_csv(io.StringIO(SALES), parse_dates=[0], index_col=0, squeeze=True, date_parser=of_a_month)
describe(sold)
with tf.Session() as sess:
    show("sold", sess.run(tf.constant(sold.values) * 2))
describe(read_csv(io.StringIO(SALES), parse_dates=True, index_col="month", date_parser=of_a_month))
describe(pd.read_csv(io.StringIO(SALES), index_col=0, squeeze=True))
for parser in (
    None,
    lambda text: datetime.strptime(text, "%Y %m %d"),
    lambda year, month, day: datetime(int(year), int(day), int(month)),
):
    days = [["year", "month", "day"]]
    describe(pd.read_csv(io.StringIO(HOURS), parse_dates=days, index_col=0, date_parser=parser))
dated = pd.read_csv(io.StringIO(HOURS), parse_dates={"when": [1, 2, 3]})
describe(dated)
print([it.month for it in dated["when"]], dated["level"].sum())
