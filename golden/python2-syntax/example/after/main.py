try:
    os.makedirs(folder, 0o755)
except OSError as error:
    if error.errno != 17:
        raise ValueError("cannot make " + repr(folder))
