"""A JSON API client: paging, rate limits, and a token that stays with its own server."""

import re
import time
from collections.abc import Callable, Iterator, Mapping
from typing import Any
from urllib.parse import urljoin, urlsplit
from urllib.request import getproxies, proxy_bypass

import urllib3

from tfcodemod.errors import UserError
from tfcodemod.version import VERSION

ATTEMPTS = 5
LONGEST_WAIT_SECONDS = 900
_TIMEOUT = urllib3.Timeout(connect=15, read=60)


class ApiError(UserError):
    def __init__(self, message: str, status: int) -> None:
        super().__init__(message)
        self.status = status


class Api:
    def __init__(self, url: str, token: str, say: Callable[[str], None]) -> None:
        self.url = url.rstrip("/") + "/"
        self._token = token
        self._say = say
        self._pool = _pool_for(url)

    def call(self, method: str, path: str, body: Mapping[str, Any] | None = None) -> Any:
        return self._json(self._send(method, urljoin(self.url, path), body))

    def items(self, path: str) -> Iterator[Any]:
        """The items of every page of a list, by the `Link` header."""
        url: str | None = urljoin(self.url, path)
        seen = set()
        while url and url not in seen:
            seen.add(url)
            response = self._send("GET", url, None)
            yield from self._json(response)
            link = re.search(r'<([^>]*)>\s*;\s*rel="next"', response.headers.get("Link", ""))
            url = urljoin(url, link[1]) if link else None

    def _send(
        self, method: str, url: str, body: Mapping[str, Any] | None
    ) -> urllib3.BaseHTTPResponse:
        headers = {
            "Accept": "application/json",
            "Authorization": f"Bearer {self._token}",
            "User-Agent": f"tfcodemod/{VERSION}",
        }
        attempt = 0
        wait: float | None
        while True:
            attempt += 1
            if urlsplit(url)[:2] != urlsplit(self.url)[:2]:
                raise UserError(f"The API points to {url}, another server. Check --api-url.")
            try:
                response = self._pool.request(
                    method, url, json=body, headers=headers, retries=False, timeout=_TIMEOUT
                )
            except urllib3.exceptions.HTTPError as error:
                status, problem, wait = 0, str(error), _backoff(attempt)
            else:
                if response.status < 300:
                    return response
                if (location := response.get_redirect_location()) and attempt < ATTEMPTS:
                    url = urljoin(url, location)
                    continue
                status, problem = response.status, self._problem(response)
                wait = _seconds_to_wait(response, attempt)
            if wait is None or wait > LONGEST_WAIT_SECONDS or attempt >= ATTEMPTS:
                advice = f" Try again in {wait / 60:.0f} minutes." if wait and wait >= 120 else ""
                raise ApiError(f"{method} {url} failed: {problem}{advice}", status)
            self._say(f"{urlsplit(url).netloc}: {problem} Trying again in {wait:.0f} s.")
            time.sleep(wait)

    def _json(self, response: urllib3.BaseHTTPResponse) -> Any:
        try:
            return response.json()
        except ValueError:
            raise UserError(f"{self.url} does not answer in JSON. Check --api-url.") from None

    def _problem(self, response: urllib3.BaseHTTPResponse) -> str:
        text = response.data.decode(errors="replace").replace(self._token, "***")
        return f"HTTP {response.status}: {' '.join(text.split())[:500]}"


def _seconds_to_wait(response: urllib3.BaseHTTPResponse, attempt: int) -> float | None:
    """How long the server wants us to wait, or None if a retry would not help."""
    if response.status not in (403, 429) and response.status < 500:
        return None
    try:
        if (asked := urllib3.Retry().get_retry_after(response)) is not None:
            return asked
    except urllib3.exceptions.InvalidHeader:
        pass
    for prefix in ("X-RateLimit", "RateLimit"):  # GitHub's, and GitLab's.
        reset = response.headers.get(f"{prefix}-Reset", "")
        if response.headers.get(f"{prefix}-Remaining") == "0" and reset.isdecimal():
            return max(0.0, int(reset) - time.time()) + 1
    if response.status == 429 or b"rate limit" in response.data.lower():
        return 60 * _backoff(attempt)
    return None if response.status == 403 else _backoff(attempt)


def _backoff(attempt: int) -> float:
    return 2.0 ** (attempt - 1)


def _pool_for(url: str) -> urllib3.PoolManager:
    parts = urlsplit(url)
    proxy = getproxies().get(parts.scheme)
    if proxy and not proxy_bypass(parts.netloc):
        login = urllib3.util.parse_url(proxy).auth
        return urllib3.ProxyManager(
            proxy, proxy_headers=urllib3.make_headers(proxy_basic_auth=login)
        )
    return urllib3.PoolManager()
