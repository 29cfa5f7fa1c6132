import library
from workers import async


class Job(object):
    def __init__(self, await_):
        self.await_ = await_


def run(tensor, client):
    Job(await_=True).await_
    library.call(1, **{"async": True})
    return tensor.cuda(non_blocking=True), getattr(client, "async")
