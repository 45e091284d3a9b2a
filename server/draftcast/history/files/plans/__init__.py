"""Spreadsheets of planned posts: reading them as people and schedulers write them, and writing them back."""
