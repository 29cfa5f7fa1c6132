"""GitHub's and GitLab's APIs, and git's HTTP protocol, over one real bare repository."""

import base64
import json
import os
import re
import subprocess
import threading
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

from tests.source.trees import git

TOKEN = "secret-token-for-tests"


@dataclass
class Item:
    number: int
    branch: str
    base: str
    title: str
    body: str
    draft: bool = False
    state: str = "open"
    sha: str = ""
    from_fork: bool = False


class FakeForge(HTTPServer):
    """Lists come one item a page. `script` holds answers to give before behaving normally."""

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), Handler)
        self.folder = folder
        self.bare = folder / "acme/model.git"
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.items = []
        self.calls = []
        self.script = []
        self.graphql_errors = []
        self.large_files = {}
        self.expires_with = folder / "expired"  # Once this file exists, the token is refused.
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    @property
    def writes(self):
        return [call for call in self.calls if call[0] != "GET"]

    def answer(self, method, target, fields):
        self.calls.append((method, target))
        if self.script and (scripted := self.script.pop(0)):
            return scripted
        path, query = urlsplit(target).path, dict(parse_qsl(urlsplit(target).query))
        routes = {**GitHub(self).routes, **GitLab(self).routes}
        for route, handle in routes.items():
            if match := re.fullmatch(route, f"{method} {path}"):
                item = [self.items[int(number) - 1] for number in match.groups()]
                status, content = handle(fields or query, *item)
                if not isinstance(content, list):
                    return status, {}, content
                page = int(query.get("page", 1))
                link = f'<{self.url}{path}?{urlencode({**query, "page": page + 1})}>; rel="next"'
                return (
                    status,
                    {"Link": link} if page < len(content) else {},
                    content[page - 1 : page],
                )
        return 404, {}, {"message": "Not Found"}

    def matching(self, branch, base, state=None):
        return [
            item
            for item in reversed(self.items)
            if (item.branch, item.base) == (branch, base) and state in (None, item.state)
        ]

    def add(self, branch, base, title, body, draft):
        """The new item, or None if there is an open one."""
        if any(not item.from_fork for item in self.matching(branch, base, "open")):
            return None
        sha = git(self.bare, "rev-parse", f"refs/heads/{branch}")
        self.items.append(Item(len(self.items) + 1, branch, base, title, body, draft, sha=sha))
        return self.items[-1]


class GitHub:
    def __init__(self, server):
        self.server = server
        self.routes = {
            "GET /api/v3/repos/acme/model": lambda _: (200, {"full_name": "acme/model"}),
            "GET /api/v3/repos/acme/model/pulls": self.list,
            "POST /api/v3/repos/acme/model/pulls": self.create,
            r"GET /api/v3/repos/acme/model/pulls/(\d+)": lambda _, item: (200, self.json(item)),
            r"PATCH /api/v3/repos/acme/model/pulls/(\d+)": self.update,
            "POST /api/graphql": self.graphql,
        }

    def json(self, item):
        return {
            "number": item.number,
            "node_id": f"PR_{item.number}",
            "html_url": f"{self.server.url}/acme/model/pull/{item.number}",
            "state": "open" if item.state == "open" else "closed",
            "merged_at": "2024-01-01T00:00:00Z" if item.state == "merged" else None,
            "body": item.body or None,
            "draft": item.draft,
            "head": {"ref": item.branch, "sha": item.sha},
        }

    def list(self, query):
        state = None if query.get("state") == "all" else "open"
        items = self.server.matching(query["head"].removeprefix("acme:"), query["base"], state)
        return 200, [self.json(item) for item in items if not item.from_fork]

    def create(self, fields):
        if len(fields["body"]) > 65_536:
            return 422, {"errors": [{"message": "body is too long (maximum is 65536 characters)"}]}
        item = self.server.add(*(fields[key] for key in ("head", "base", "title", "body", "draft")))
        if item is None:
            return 422, {"errors": [{"message": "A pull request already exists for acme:branch."}]}
        return 201, self.json(item)

    def update(self, fields, item):
        for key in {"title", "body", "state"} & set(fields):
            setattr(item, key, fields[key])
        return 200, self.json(item)

    def graphql(self, fields):
        if self.server.graphql_errors:
            return 200, {"data": None, "errors": self.server.graphql_errors}
        item = self.server.items[int(fields["variables"]["id"].removeprefix("PR_")) - 1]
        name = re.search(r"\{ (\w+)\(input: \{pullRequestId:", fields["query"])[1]
        item.draft = {"convertPullRequestToDraft": True, "markPullRequestReadyForReview": False}[
            name
        ]
        return 200, {"data": {}}


class GitLab:
    def __init__(self, server):
        self.server = server
        self.routes = {
            "GET /api/v4/projects/acme%2Fmodel": lambda _: (200, {"id": 7}),
            "GET /api/v4/projects/7/merge_requests": self.list,
            "POST /api/v4/projects/7/merge_requests": self.create,
            r"PUT /api/v4/projects/7/merge_requests/(\d+)": self.update,
        }

    def json(self, item):
        return {
            "iid": item.number,
            "web_url": f"{self.server.url}/acme/model/-/merge_requests/{item.number}",
            "state": "opened" if item.state == "open" else item.state,
            "description": item.body or None,
            "draft": item.draft,
            "sha": item.sha,
            "source_project_id": 8 if item.from_fork else 7,
            "target_project_id": 7,
        }

    def list(self, query):
        items = self.server.matching(query["source_branch"], query["target_branch"])
        return 200, [self.json(item) for item in items]

    def create(self, fields):
        keys = ("source_branch", "target_branch", "title", "description")
        item = self.server.add(*(fields[key] for key in keys), fields["title"].startswith("Draft:"))
        if item is None:
            return 409, {"message": ["Another open merge request already exists"]}
        return 201, self.json(item)

    def update(self, fields, item):
        item.body = fields.get("description", item.body)
        if "title" in fields:
            item.title, item.draft = fields["title"], fields["title"].startswith("Draft:")
        if fields.get("state_event") == "close":
            item.state = "closed"
        return 200, self.json(item)


class Handler(BaseHTTPRequestHandler):
    def handle_any(self):
        data = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        kind, _, credentials = self.headers.get("Authorization", "").partition(" ")
        if ".git/" in self.path:
            if kind == "Basic" and base64.b64decode(credentials).decode().endswith(f":{TOKEN}"):
                serve = self.serve_lfs if "/info/lfs/" in self.path else self.serve_git
                return self.reply(200, *serve(data))
            return self.reply(401, {"WWW-Authenticate": 'Basic realm="git"'}, b"")
        if (kind, credentials) != ("Bearer", TOKEN) or self.server.expires_with.exists():
            return self.reply(401, {}, b'{"message": "Bad credentials"}')
        fields = json.loads(data) if data else None
        status, headers, content = self.server.answer(self.command, self.path, fields)
        return self.reply(status, headers, json.dumps(content).encode())

    do_GET = do_POST = do_PUT = do_PATCH = handle_any

    def serve_lfs(self, data):
        """The batch API of Git LFS, with its basic downloads."""
        folder, _, name = self.path.rpartition("/")
        if name != "batch":
            return {}, self.server.large_files[name]
        objects = [
            {**each, "actions": {"download": {"href": f"{self.server.url}{folder}/{each['oid']}"}}}
            for each in json.loads(data)["objects"]
        ]
        kind = {"Content-Type": "application/vnd.git-lfs+json"}
        return kind, json.dumps({"objects": objects}).encode()

    def serve_git(self, data):
        gateway = {
            "GIT_PROJECT_ROOT": str(self.server.folder),
            "GIT_HTTP_EXPORT_ALL": "1",
            "REMOTE_USER": "bot",
            "REQUEST_METHOD": self.command,
            "PATH_INFO": urlsplit(self.path).path,
            "QUERY_STRING": urlsplit(self.path).query,
            "CONTENT_TYPE": self.headers.get("Content-Type", ""),
            "HTTP_CONTENT_ENCODING": self.headers.get("Content-Encoding", ""),
            "HTTP_GIT_PROTOCOL": self.headers.get("Git-Protocol", ""),
        }
        command = ["git", "http-backend"]
        output = subprocess.check_output(command, input=data, env=os.environ | gateway)
        head, _, body = output.partition(b"\r\n\r\n")
        return dict(line.split(": ", 1) for line in head.decode().split("\r\n")), body

    def reply(self, status, headers, body):
        self.send_response(status)
        for name, value in {**headers, "Content-Length": len(body)}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass
