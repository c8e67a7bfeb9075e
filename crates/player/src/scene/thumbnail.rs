//! A small picture of the console's screen, packed so that thousands can be held.

use std::io::Read;

use astrocade::Picture;
use flate2::Compression;
use flate2::read::{DeflateDecoder, DeflateEncoder};
use serde::{Deserialize, Serialize};

use super::PIXELS;

/// It has to fit into a save state's label.
const MOST_BYTES: usize = 2400;

#[derive(Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Thumbnail(#[serde(with = "serde_bytes")] Vec<u8>);

impl Thumbnail {
    /// A picture that is too busy to pack is made coarser.
    pub fn of(picture: &Picture) -> Self {
        let packed = |grain: usize| {
            let coarse = |at: usize| at - at % grain;
            let pixel =
                |index: usize| picture.pixel(coarse(index % PIXELS.0), coarse(index / PIXELS.0));
            let colours: Vec<u8> = (0..PIXELS.0 * PIXELS.1).map(pixel).collect();
            let mut packed = Vec::new();
            DeflateEncoder::new(&colours[..], Compression::default())
                .read_to_end(&mut packed)
                .ok()?;
            (packed.len() <= MOST_BYTES).then_some(Self(packed))
        };
        [1, 2, 4, 8]
            .into_iter()
            .find_map(packed)
            .unwrap_or_default()
    }

    /// A colour byte for each of the console's pixels. What cannot be unpacked is black.
    pub fn colours(&self) -> Vec<u8> {
        let mut colours = vec![0; PIXELS.0 * PIXELS.1];
        let _ = DeflateDecoder::new(&self.0[..]).read_exact(&mut colours);
        colours
    }
}
