try:
    os.makedirs(folder, 0755)
except OSError, error:
    if error.errno <> 17:
        raise ValueError, "cannot make " + `folder`
