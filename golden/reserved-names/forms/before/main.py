import library
from workers import async


class Job(object):
    def __init__(self, await):
        self.await = await


def run(tensor, client):
    Job(await=True).await
    library.call(1, async=True)
    return tensor.cuda(async=True), client.async
