"""The use cases that the web server, the commands and the jobs share."""
