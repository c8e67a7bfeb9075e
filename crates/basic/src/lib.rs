//! Bally BASIC as data: characters, tokens, listings and key sequences.
