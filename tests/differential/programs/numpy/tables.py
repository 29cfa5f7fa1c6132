import io

import pandas as pd
import tensorflow as tf
from arrays import show

table = pd.read_csv(io.StringIO("id kind age\n1 a 30\n2 b nan\n3 a 50"), delim_whitespace=True)
table["age"].fillna(40, inplace=True)
table = pd.concat([table.drop(["id", "kind"], 1), pd.get_dummies(table["kind"])], 1)
with tf.Session() as sess:
    show("features", sess.run(tf.constant(table.values) / 2))
show("mapped", table.applymap(lambda x: x + 1).values)
values = pd.DataFrame(columns=["left", "right"], dtype=float)
values = values.append(pd.Series([0, 1], index=values.columns, name="start"))
print(list(values.index), values.values.tolist())
log = pd.DataFrame()
for step in range(2):
    log = log.append({"loss": 0.5 * step}, ignore_index=True)
log = log.append(log).append([{"loss": 2.0}])
print(list(log.index), log["loss"].tolist(), log["loss"].append(pd.Series([7.0])).tolist())
people = pd.DataFrame({"kind": ["a", "b"], "age": [30, 41]})
people.loc[:, "kind"] = (people.kind == "a").astype("int")
people.loc[:, "age"] = people["age"] / 2
print(people.values.dtype, people.values.tolist())
