from jungleboard.cli import main

raise SystemExit(main())
