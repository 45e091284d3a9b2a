from draftcast.cli.group import PackageGroup

command = PackageGroup(__name__, help="Feature families and learners.")
