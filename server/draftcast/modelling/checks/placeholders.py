"""Finds what was meant to be filled in, such as `[City Name]` or `TODO`, and not `[video]` or `[1/3]`."""

import regex

from draftcast.modelling.checks.lexicon import Span

_BLANKS = """
insert add your enter placeholder name link url date time day city place location company product brand title topic
number amount price event handle username hashtags? cta website address here todo tbd tbc x+
einfügen datum uhrzeit stadt ort firma titel hier nombre enlace fecha hora ciudad lugar empresa insertar aquí
nom lien ville lieu heure insérer ici nome data cidade inserir aqui inserisci città naam plaats
имя название ссылка дата город
"""
_UNSPACED_BLANKS = (
    "名前|リンク|日付|日時|場所|[社品店市]名|ここに|挿入|"
    "姓名|名[称稱]|链接|連結|日期|地[点點]|插入|이름|링크|날짜|ชื่อ|ลิงก์"
)
_BLANK = regex.compile(rf"(?i)(?<!\p{{L}})(?:{'|'.join(_BLANKS.split())})(?!\p{{L}})|{_UNSPACED_BLANKS}")
_BRACKETED = regex.compile(r"(?<![\w`$\]])(?:\[[^\[\]\n]{1,60}\](?!\()|<[^<>\n=/]{3,40}>|\{[^{}\n:=;]{1,40}\})")
_BRACKETED_UNSPACED = regex.compile(rf"[\[［][^\[\]［］\n]{{0,8}}(?:{_UNSPACED_BLANKS})[^\[\]［］\n]{{0,8}}[\]］]")
_MARKER = regex.compile(
    r"""
      \{\{\s*+[\w. ]{1,40}\}\}
    | (?<![\w\#@/.-]) (?: TODO(?=:|\s*$|\s+[a-z]|[.)\]]) | TBD | FIXME
                        | TK(?:TK)+ | TK(?=[.,]|\s+[a-z]|\s*$) ) (?![\w/-])
    | (?<![\w\#@/.-]) (?: [$€£]X++ | X++\s?% | XX++(?=\s+[a-z]) | (?:XX|DD|MM)[./](?:XX|DD|MM) ) (?![\w/-])
    | (?i: \blorem\s+ipsum\b | \b(?:insert|add|put)\s+(?:\w+\s+){0,2}(?:link|url|name|date|text|number|stat)\s+here\b )
    | \b(?:LINK|URL|NAME|DATE|TEXT)[ _]HERE\b(?!\s*[:>-]|\s*http) | \bINSERT[ _](?:LINK|URL|NAME|DATE)\b
    | (?i: \byour-?(?:link|url|website|site|domain)(?:-?here)?\.com\b )
    | [〇○]{2}(?=[月日円市店さ様])
    """,
    regex.VERBOSE,
)
MOST_WORDS = 5  # a longer aside in brackets is the author's own


def placeholder_spans(text: str) -> list[Span]:
    bracketed = [
        match for match in _BRACKETED.finditer(text) if _BLANK.search(match[0]) and len(match[0].split()) <= MOST_WORDS
    ]
    spans = sorted(
        {match.span() for match in (*bracketed, *_BRACKETED_UNSPACED.finditer(text), *_MARKER.finditer(text))}
    )
    return [span for place, span in enumerate(spans) if not place or span[0] >= spans[place - 1][1]]
