"""The Flask application: a thin shell over the services."""
