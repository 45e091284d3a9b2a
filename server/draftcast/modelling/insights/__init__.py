"""What has gone with better and worse results in one author's history. No model is involved."""
