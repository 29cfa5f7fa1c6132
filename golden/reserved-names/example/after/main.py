def fetch(url, async_=False):
    return start(url) if async_ else wait(url)
