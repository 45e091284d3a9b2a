import pytest
from tests.plugins.making import values

from draftcast.plugin import Draft, InvalidInputError, UnavailableError
from draftcast_plugins.sun_chan.families.base import Base

LEXICONS = {
    "anew": "Description,Word No.,Valence Mean,Valence SD,Arousal Mean,Arousal SD,Dominance Mean\n"
    "calm,1,7,1,2,1,6\nstorm,2,3,1,8,1,3\n",
    "tabs": "Word\tWdnum\tValMn\tValSD\tAroMn\tAroSD\tDomMn\ncalm\t1\t7\t1\t2\t1\t6\nstorm\t2\t3\t1\t8\t1\t3\n",
    "warriner": ',Word,V.Mean.Sum,V.SD.Sum,A.Mean.Sum,D.Mean.Sum\n1,"calm",7,1,2,6\n2,storm,3,1,8,3\n',
    "glasgow": "Words,Length,AROU,,VAL,,DOM,\n,,M,SD,M,SD,M,SD\ncalm,4,2,1,7,1,6,1\nstorm,5,8,1,3,1,3,1\n",
    "spreadsheet": "\ufeffRatings\r\n\r\nWORD;Valence;Arousal;Dominance\r\nCalm;7,0;2,0;6\r\n;;;\r\nstorm ;3;8;3\r\n",
}


@pytest.mark.parametrize("layout", LEXICONS)
def test_a_users_lexicon_gives_the_mean_over_its_rated_words(tmp_path, layout):
    (path := tmp_path / "norms.csv").write_bytes(LEXICONS[layout].encode())
    found = values(Base(lexicon=path), Draft("Calm before the wonderful storm"))
    assert (found["valence"], found["arousal"], found["dominance"]) == (5, 5, 4.5)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"word,valence\ncalm,7\n", "no rows under the headings"),
        (b"word,valence,arousal,dominance\ncalm,0.9,0.1,0.5\n", "'calm'.*from 1 to 9"),
        (b"word,valence,arousal,dominance\ncalm,7\n", "'calm'.*from 1 to 9"),
        (b"\xff\xfew\x00", "UTF-8"),
    ],
)
def test_a_bad_lexicon_is_refused_with_the_cause(tmp_path, content, message):
    (path := tmp_path / "norms.csv").write_bytes(content)
    with pytest.raises(InvalidInputError, match=message):
        Base(lexicon=path).transform([Draft("calm")])


def test_a_model_notices_when_its_lexicon_changes_or_goes(tmp_path):
    (path := tmp_path / "norms.csv").write_text(LEXICONS["anew"])
    base = Base(lexicon=path)
    before = base.fingerprint()
    path.write_text(LEXICONS["warriner"])
    assert base.fingerprint() != before
    path.unlink()
    with pytest.raises(UnavailableError):
        base.fingerprint()
    with pytest.raises(InvalidInputError, match="full path"):
        base.prepare()
