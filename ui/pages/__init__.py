"""One module a page; `navigation` says what each must state."""
