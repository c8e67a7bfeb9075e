//! A Z80 whose every bus access happens at its own T-state.
