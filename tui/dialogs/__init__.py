"""The kinds of dialog. Each is plain state that takes keys and gives lines, so typing ahead cannot outrun one."""
