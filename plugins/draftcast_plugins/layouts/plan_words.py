"""The words that head a plan's columns, whether people or schedulers such as Buffer, Publer and Metricool wrote it."""

from draftcast.plugin import Layout

_WORDS = {
    "text": "text copy message caption content body wording 本文 投稿内容 投稿文 テキスト",
    "created_at": "date day weekday dates datum wochentag fecha día dia data jour giorno 日付 曜日 投稿日 予定日 "
    "公開日 when datetime timestamp termin 日時 投稿日時 予約日時",
    "clock": "time times hour slot clock uhrzeit zeit heure hora horario ora orario tijd 時間 時刻 投稿時間 投稿時刻",
    "earliest": "earliest embargo embargoed frühestens",
    "latest": "latest expires expiry spätestens",
    "time_zone": "timezone zone tz zeitzone",
    "year": "year jahr año année",
    "month": "month monat mes mois",
    "week": "week wk woche kw semana semaine",
    "minute": "minute minutes min",
    "hashtags": "hashtag hashtags",
    "has_media": "image images img photo photos picture pictures pic video videos gif media attachment attachments "
    "graphic visual bild bilder foto imagen imagem immagine 画像 写真",
    "asset": "asset assets creative artwork",
    "urls": "link links url urls enlace lien リンク",
    "author": "account accounts handle username screenname profile page brand konto compte cuenta conta アカウント",
    "network": "network networks platform platforms channel channels plattform kanal canal 媒体",
    "type": "type format kind",
    "is_reply": "reply replying",
    "is_quote": "quote",
}

PLAN_WORDS = Layout(name="plan-words", holds="plans", columns={field: it.split() for field, it in _WORDS.items()})
