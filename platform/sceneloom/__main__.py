from sceneloom.cli import main

main()
