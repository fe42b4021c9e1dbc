from scout_rules.cli import main

main()
