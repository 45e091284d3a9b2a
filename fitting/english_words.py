"""Writes the shipped list of English words from SCOWL's small lists. Run `affect.py` afterwards.

apt-get install wamerican-small wbritish-small
python fitting/english_words.py /usr/share/dict/{american,british}-english-small
"""

import gzip
import sys
from pathlib import Path

from draftcast_plugins.common.vocabulary import DATA


def main(lists: list[str]) -> None:
    words = {word for name in lists for word in Path(name).read_text(encoding="utf-8").split()}
    text = "\n".join(sorted(word for word in words if word.isalpha() and word.islower()))
    Path(str(DATA), "english_words.txt.gz").write_bytes(gzip.compress(text.encode(), mtime=0))


if __name__ == "__main__":
    main(sys.argv[1:])
