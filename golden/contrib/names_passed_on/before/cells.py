from pydoc import locate


def make_cell(settings):
    return locate(settings["class"])(settings["units"])
