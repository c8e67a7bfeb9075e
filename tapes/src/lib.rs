//! A tribute to O-Jello, as a listing and as a recording.

/// Our game, in the archivists' notation.
pub const TRIBUTE_LISTING: &str = include_str!("../o-jello-tribute.txt");

/// The listing as a 300-baud recording.
pub const TRIBUTE_WAV: &[u8] = include_bytes!("../o-jello-tribute.wav");

/// The same recording between a spoken introduction and the spoken rules, as Ogg Vorbis. The voice
/// is synthetic. `side-a/make` records it.
pub const SIDE_A: &[u8] = include_bytes!("../side-a.ogg");
