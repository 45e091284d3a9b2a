from draftcast.cli.group import PackageGroup

command = PackageGroup(__name__, help="List, install, start and check plugins.")
