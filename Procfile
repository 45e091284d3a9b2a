release: draftcast migrate
web: gunicorn --config python:draftcast.web.gunicorn_settings
worker: draftcast worker
scheduler: draftcast scheduler
