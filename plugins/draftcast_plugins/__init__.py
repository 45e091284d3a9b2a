"""The built-in feature families, learners and recipes. They use only `draftcast.plugin`."""
