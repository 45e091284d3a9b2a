"""Running a server: backups, logs, the doctor, and plugins."""
