"""The headers that people, and the scripts that they write for themselves, give each field."""

from itertools import product

from draftcast.layouts import Layout
from draftcast.posts import FLAGS


def _names(*parts: str) -> list[str]:
    """Every way to take one word of each part, in which `-` is no word."""
    return ["".join(words).replace("-", "") for words in product(*map(str.split, parts))]


_PERSON = "author user account owner profile"
_POST = "- status tweet post toot"
_REFERENCE = "id idstr uri url link cid -"
_HANDLE = "screenname username handle acct"
_SOMEONE = f"{_HANDLE} id idstr did -"
_PARENT = "inreplyto replyto repliedto replyingto parent replyparent replytoparent"
_REPOSTED = "retweeted reposted reblogged boosted"

VAGUE_AUTHORS = _names("author account profile user")  # these may hold a colleague's name, or a nickname

USUAL = Layout(
    name="usual",
    columns={
        **{flag: [flag] for flag in FLAGS},
        "text": _names(
            "text fulltext tweettext posttext postcontent tweetcontent rawcontent content message postmessage post "
            "tweet toot copy postcopy caption body draft texte texto testo tekst beitrag inhalt contenu contenido "
            "mensaje"
        ),
        "created_at": _names(
            "createdat datetime dateandtime timestamp publishedat postedat sentat publishdate posttime publisheddate "
            "datepublished dateposted postdate tweetdate date published posted sent created createddate creationdate "
            "createdtime publishtime postedon publishedon tweetcreatedat postcreatedat datecreated when datum fecha "
            "data day"
        ),
        "clock": _names("time timeofday timeposted uhrzeit zeit heure hora ora"),
        "zone": _names("timezone tz zeitzone fuseauhoraire zonahoraria"),
        "id": _names("tweetid postid statusid idstr id rkey"),
        "permalink": _names(
            "permalink tweetpermalink postpermalink postlink posturl tweeturl tweetlink statusurl servicelink posturi "
            "link url uri"
        ),
        "author": _names(f"- {_PERSON}", _HANDLE) + VAGUE_AUTHORS,
        "author_id": _names(_PERSON, "idstr id did"),
        "network": _names("network socialnetwork platform service channel"),
        "type": _names("- post tweet content message media embed reason", "type") + _names("reason referencedtweets"),
        "visibility": _names("visibility privacy"),
        "protected": _names(f"- {_PERSON}", "protected"),
        "reposts": _names(
            "reposts retweets repostcount retweetcount retweetscount repostscount boosts reblogs reblogscount rts "
            "reshares shares sharecount partages compartidos"
        ),
        "replies": _names(
            "replies replycount repliescount comments commentcount antworten kommentare réponses commentaires "
            "respuestas comentarios"
        ),
        "likes": _names(
            "likes likecount likescount favorites favourites favoritecount favouritescount favs faves hearts "
            "reactions gefälltmir jaime megusta curtidas"
        ),
        "views": _names("views impressions viewcount viewscount impressioncount aufrufe impressionen vues impresiones"),
        "clicks": _names("clicks urlclicks linkclicks postlinkclicks urllinkclicks klicks clics"),
        "quotes": _names("quotes quotecount quotescount"),
        "followers": _names(f"- {_PERSON}", "- publicmetrics", "followers followerscount followercount"),
        "following": _names(f"- {_PERSON}", "- publicmetrics", "followingcount friendscount followscount")
        + _names("following"),
        "counted_at": _names("countedat"),
        "undated": _names("undated"),
        "urls": _names("urls links expandedurls expandedurl entitiesurls linkedcontent cardurl cardlink facets")
        + _names("- embed", "external", "uri url link"),
        "has_media": _names("hasmedia hasimage"),
        "is_repost": _names("isrepost isretweet isreblog isboost"),
        "is_quote": _names("isquote isquotestatus"),
        "conversation": _names("conversationid") + _names("root replyroot threadroot replytoroot", _POST, _REFERENCE),
        "reply_to": _names(_PARENT, _POST, _REFERENCE) + _names("replytosid"),
        "reply_to_author": _names(_PARENT, _PERSON, _SOMEONE) + _names(_PARENT, f"{_HANDLE} did sn uid"),
        "repost_of": _names(f"{_REPOSTED} retweet reblog", "status tweet post toot", _REFERENCE)
        + _names(f"{_REPOSTED} retweet repost reblog", "id uri url of")
        + _names("reblog"),
        "reposted_by": _names(f"{_REPOSTED} repost reason", "by", "- user", f"{_HANDLE} -"),
        "quote_of": _names("quoted", _POST, _REFERENCE) + _names("quote", "id uri url of") + _names("embedrecorduri"),
        "media": _names("media image images photo photos picture pictures video videos gif", "- url urls keys count")
        + _names("attachment attachments mediaattachments attachmentsmedia attachmentsmediakeys embedimages")
        + _names("hasimages hasphoto hasvideo entitiesmedia extendedentitiesmedia"),
    },
    # Whether whoever made the export had reposted it, and who may reply.
    ignored=_names("retweeted reposted reblogged viewerrepost replysettings viewerreplydisabled viewerthreadmuted"),
)
