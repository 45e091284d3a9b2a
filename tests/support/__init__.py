"""What tests of every area share: made-up posts, and real servers on private ports."""
