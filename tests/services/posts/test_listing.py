from tests.support.stores import store

from draftcast.services.posts.listing import list_posts

TEXTS = ["L’ÉTÉ à Zürich", "Don't miss the Straße", "Fish &amp; chips in Łódź", "ガス と ＡＩ", "カス"]
LIKES = [3, None, 40, 0, 3]


def test_search_forgives_spelling_and_posts_sort_by_result(any_app):
    records = [
        {"author": "x:ada", "id": str(at), "created_at": f"2024-01-0{at + 1}", "text": text, "likes": LIKES[at]}
        for at, text in enumerate(TEXTS)
    ]
    author = store(any_app, [*records[:3], records[3] | {"reposts": 7}, records[4]])

    def found(**query):
        return "".join(post.key for post in list_posts(any_app, author, **query).posts)

    searches = {"l'ete": "0", "zurich L´été": "0", "DON’T": "1", "strasse": "1", "& chips": "2", "lodz": "2"}
    searches |= {"ｶﾞｽ": "3", "ai": "3", "カス": "4", "_": "", " ": "43210"}
    assert {search: found(search=search) for search in searches} == searches
    assert (found(sort="likes"), found(sort="likes", ascending=True)) == ("24031", "34021")
    assert (found(sort="engagement"), found(ascending=True, limit=2, offset=1)) == ("23401", "12")
    assert found(search="I", sort="likes", limit=2, offset=1) == "03"
