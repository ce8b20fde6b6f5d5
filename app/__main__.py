from sensegraph.commands import main

main(prog_name="sensegraph")
