//! The rules of Othello, and players after the programs of 1977 to 1980.
