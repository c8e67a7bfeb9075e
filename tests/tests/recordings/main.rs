//! Whole recordings, worn and faulty, of ours and from outside.

#[expect(dead_code, reason = "the decoder's own tests use the rest")]
#[path = "../../../crates/tape/tests/decoding/cassette.rs"]
mod cassette;
mod cassettes;
#[expect(dead_code, reason = "the decoder's own tests use the rest")]
#[path = "../../../crates/tape/tests/decoding/synth.rs"]
mod synth;
mod worn_tapes;
