"""Made-up posts in each network's own shapes, and ways to import them."""

import json
import zipfile
from datetime import UTC, datetime, timedelta

from draftcast.history.native import parse_post
from draftcast.services.posts.importing import ImportOptions, export_lines, import_files

START = datetime(2024, 3, 20, 9, 30, 15, tzinfo=UTC)
DID = "did:plc:adaadaadaadaadaadaadaada"
ACTOR = "https://social.example/users/ada"
ACCOUNT = {"id": "42", "acct": "ada", "username": "ada", "url": "https://social.example/@ada", "followers_count": 500}
PUBLIC = "https://www.w3.org/ns/activitystreams#Public"


def day(number):
    return START + timedelta(days=number)


def x_id(at):
    return str((int(at.timestamp() * 1000) - 1288834974657 << 22) + 12345)


def tweet(at=START, text="A day in the garden", **fields):
    """As in an archive."""
    row = {"id_str": x_id(at), "full_text": text, "created_at": f"{at:%a %b %d %H:%M:%S %z %Y}"}
    return row | {"favorite_count": "7", "retweet_count": "2", "entities": {"urls": []}} | fields


def script(name, items, part=0):
    return f"window.YTD.{name}.part{part} = {json.dumps(items, indent=2)}"


def tweets_js(*tweets, name="tweets", part=0):
    return script(name, [{"tweet": each} for each in tweets], part)


def account_js(username="Ada", account_id="77"):
    return script("account", [{"account": {"username": username, "accountId": account_id, "email": "a@mail.example"}}])


def manifest_js(posts, made="2024-06-01T00:00:00.000Z"):
    config = {"userInfo": {"userName": "Ada", "accountId": "77"}, "archiveInfo": {"generationDate": made}}
    return "window.__THAR_CONFIG = " + json.dumps(
        config | {"dataTypes": {"tweets": {"files": [{"count": str(posts)}]}}}
    )


def v2_post(at=START, text="A day in the garden", likes=3, **fields):
    counts = {"retweet_count": 1, "reply_count": 0, "like_count": likes, "impression_count": 90}
    post = {"id": x_id(at), "author_id": "77", "text": text, "created_at": at.isoformat(), "public_metrics": counts}
    return post | fields


def v2_page(*posts):
    return {"data": list(posts), "includes": {"users": [{"id": "77", "username": "Ada"}]}}


def feed_item(at=START, text="A day in the garden", likes=3, **record):
    key = "3k" + "".join("abcdefghij"[int(digit)] for digit in f"{int(at.timestamp()):011}")
    view = {"uri": f"at://{DID}/app.bsky.feed.post/{key}", "author": {"did": DID, "handle": "ada.bsky.social"}}
    view |= {"record": {"text": text, "createdAt": at.isoformat(), **record}, "indexedAt": at.isoformat()}
    return {"post": view | {"likeCount": likes, "repostCount": 1, "replyCount": 0}}


def status(at=START, text="A day in the garden", likes=3, **fields):
    number = str(int(at.timestamp() * 1000) << 16)
    found = {"id": number, "uri": f"{ACTOR}/statuses/{number}", "created_at": at.isoformat(), "account": ACCOUNT}
    counts = {"favourites_count": likes, "reblogs_count": 1, "replies_count": 0}
    return found | {"content": f"<p>{text}</p>", "visibility": "public", "reblog": None} | counts | fields


def activity(at=START, text="A day in the garden", to=(PUBLIC,), cc=(), **fields):
    number = status(at)["id"]
    note = {"id": f"{ACTOR}/statuses/{number}", "type": "Note", "url": f"https://social.example/@ada/{number}"}
    note |= {"published": at.isoformat(), "content": f"<p>{text}</p>", "likes": {"totalItems": 4}}
    note |= {"shares": {"totalItems": 2}} | fields
    return {"id": f"{note['id']}/activity", "type": "Create", "actor": ACTOR, "to": to, "cc": cc, "object": note}


def outbox(*activities):
    return {"type": "OrderedCollection", "totalItems": 1, "orderedItems": list(activities)}


def encoded(content):
    if isinstance(content, bytes):
        return content
    return (content if isinstance(content, str) else json.dumps(content, indent=1)).encode()


def write(folder, files):
    """Each file's content is bytes, text, or a value to write as JSON."""
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(encoded(content))
    return [folder / name for name in files]


def write_zip(path, files, compression=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", compression) as archive:
        for name, content in files.items():
            archive.writestr(name, encoded(content))
    return path


def bring(app, content, **options):
    """Import one file's content, or with a tuple, several."""
    contents = content if isinstance(content, tuple) else (content,)
    paths = write(app.settings.home.parent / "given", {f"file{n}": each for n, each in enumerate(contents)})
    return import_files(app, paths, ImportOptions(**options))


def stored(app):
    return [parse_post(json.loads(line)) for line in export_lines(app)]
