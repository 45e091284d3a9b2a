"""What was expected of published posts, and whether it came true."""
