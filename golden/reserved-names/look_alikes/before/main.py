async def fetch(url):
    asynchronous = "async"
    return await url
