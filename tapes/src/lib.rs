//! A tribute to O-Jello, as a listing and as a recording.
