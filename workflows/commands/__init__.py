"""One module a subcommand. Each imports its job inside `command`, so that `--help` starts at once."""
