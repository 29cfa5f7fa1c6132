import copy

import tensorflow as tf
from tensorflow.contrib.training.python.training import hparam


def fresh():
    return tf.contrib.training.HParams(n=2, x=0.5, on=True, s="a", xs=[1.0], pair=(1, 2), no=None)


def attempt(label, action):
    settings = fresh()
    try:
        result = action(settings)
    except (KeyError, ValueError) as error:
        result = type(error).__name__
    print(label, "->", result, "|", repr(settings.values()))


for text in [
    "", "n=3,x=1,on=false,s=b/c.d", "n = 3, xs=[1, 2e-3 4],", "on=0", "on=True", "on=yes", "n=1.0",
    "s=", "s=a b", "s=k=v", "xs=[]", "xs=1", "n=[1]", "xs[0]=2", "n=1,n=2", "other=1", "n", " n=1",
    "xs=[1", "pair=[3,4,5]",
]:
    attempt(repr(text), lambda settings: settings.parse(text))
for name in ["n", "x", "on", "s", "xs", "pair", "no", "other"]:
    for value in [1, 2.5, False, "t", None, [3], (3, 4)]:
        attempt(f"{name} {value}", lambda settings: settings.set_hparam(name, value))
for name, value in [("new", 1), ("n", 1), ("no", 1), ("values", 1), ("new", [])]:
    attempt(f"add {name}", lambda settings: settings.add_hparam(name, value))
attempt("json", lambda settings: settings.parse_json('{"x": 2, "xs": [1, 2]}').to_json())
attempt("sorted", lambda settings: settings.to_json(separators=(",", ":"), sort_keys=True))
attempt("delete", lambda settings: (settings.del_hparam("n"), settings.del_hparam("other")))
attempt("get", lambda settings: (settings.get("n", 5), settings.get("other", 5), "n" in settings))
attempt("list default", lambda settings: (settings.get("xs", [2]), settings.get("no", 3)))
attempt("assigned", lambda settings: setattr(settings, "extra", 1))
attempt("copy", lambda settings: repr(copy.deepcopy(settings).override_from_dict({"n": 9})))
print(hparam.parse_values("a[1]=2,a[3]=4,b=x,c=1", {"a": int, "b": str}, ignore_unknown=True))
