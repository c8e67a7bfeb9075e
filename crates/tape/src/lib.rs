//! Reads and writes 300-baud cassette recordings.
