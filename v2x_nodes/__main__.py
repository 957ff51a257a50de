from v2x_nodes.cli.main import main

main()
