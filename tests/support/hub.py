"""A stand-in for the hub of models, on loopback."""

import hashlib

from tests.history.stand_ins import Answer, StandIn


class Hub(StandIn):
    """Every model has the files in `folder`. `spoil` changes what is sent of them, and not what is said of them."""

    def __init__(self, folder):
        super().__init__()
        self.folder, self.spoil = folder, lambda content: content

    def answer(self, request):
        file = self.folder / request.path.partition("/resolve/")[2].partition("/")[2]
        if not file.is_file():
            return Answer(404, b"", {"X-Error-Code": "EntryNotFound"})
        content = file.read_bytes()
        in_git = hashlib.sha1(b"blob %d\0%b" % (len(content), content))
        digest = (in_git if file.suffix == ".json" else hashlib.sha256(content)).hexdigest()
        headers = {"X-Repo-Commit": "0" * 40, "ETag": f'"{digest}"', "Content-Length": len(content)}
        return Answer(200, self.spoil(content), headers)
