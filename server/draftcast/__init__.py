"""Draftcast: how well a draft will do with its author's own audience."""

import os

# Libraries read these on import, and child processes inherit them. Nothing is to leave the machine unasked.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # ONNX Runtime's device id and uploads
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"  # what the hub's client and its Xet downloader report of this machine
os.environ.setdefault("HF_HUB_DISABLE_IMPLICIT_TOKEN", "1")  # a saved sign-in would name whoever downloads a model
os.environ.setdefault("HF_HUB_VERBOSITY", "error")  # its warnings are retries; a download that fails says why, once
os.environ.setdefault("HF_HUB_ETAG_TIMEOUT", "5")  # seconds for the hub's first answer, which someone is waiting for
