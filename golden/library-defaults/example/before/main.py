import h5py
import yaml

config = yaml.load(open("config.yml"))
with h5py.File("features.h5") as file:
    file["features"] = features
