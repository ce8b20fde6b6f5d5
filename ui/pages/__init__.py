"""The pages, one folder each. `sensegraph.ui.navigation` says what each must state."""
