def fetch(url, async=False):
    return start(url) if async else wait(url)
