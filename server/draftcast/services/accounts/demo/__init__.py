"""The made-up demo account, for trying Draftcast without importing anything."""
