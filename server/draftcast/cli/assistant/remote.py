"""Answers from a team's server, with one token's rights."""

from urllib.parse import quote, urlsplit

from draftcast.cli.assistant.tools import Json
from draftcast.errors import DraftcastError, InvalidInputError, UnavailableError
from draftcast.history.fetching import Fetched, Fetcher

LOOPBACK = ("localhost", "127.0.0.1", "::1")


class Remote:
    def __init__(self, address: str, token: str) -> None:
        parts = urlsplit(address)
        if not parts.hostname or not (
            parts.scheme == "https" or (parts.scheme == "http" and parts.hostname in LOOPBACK)
        ):
            raise InvalidInputError("Give the server's whole address, with https:// unless it is on this computer.")
        self._api = f"{address.rstrip('/').removesuffix('/api/v1')}/api/v1"
        self._host, self._token, self._fetcher = parts.hostname, token, Fetcher([address])

    def accounts(self) -> Json:
        return self._read(self._fetcher.get(f"{self._api}/me", token=self._token))

    def findings(self, author: str) -> Json:
        return self._read(
            self._fetcher.get(f"{self._api}/authors/{quote(author, safe='')}/insights", token=self._token)
        )

    def ask(self, route: str, body: Json) -> Json:
        return self._read(self._fetcher.post(f"{self._api}/{route}", body, token=self._token))

    def _read(self, reply: Fetched) -> Json:
        if reply.status == 401:
            raise UnavailableError(f"{self._host} does not accept DRAFTCAST_TOKEN. Ask its admin for a new token.")
        answer = reply.json()
        if not isinstance(answer, dict) or (reply.status != 200 and "message" not in answer):
            raise UnavailableError(f"The answer from {self._host} is not Draftcast's. Check the address.")
        if reply.status != 200:
            raise DraftcastError(answer["message"])
        return answer
