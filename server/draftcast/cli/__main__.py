from draftcast.cli import main

main(prog_name="draftcast")
