import os
os.environ["TF_USE_LEGACY_KERAS"] = "1"
