import h5py
import yaml

config = yaml.load(open("config.yml"), Loader=yaml.FullLoader)
with h5py.File("features.h5", mode="a") as file:
    file["features"] = features
