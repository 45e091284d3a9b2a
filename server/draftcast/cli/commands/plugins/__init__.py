from draftcast.cli.group import PLUGIN_AUTHORS, PackageGroup

audience = PLUGIN_AUTHORS
command = PackageGroup(__name__, help="List, install, start and check plugins.")
