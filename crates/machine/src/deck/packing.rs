//! Tapes as a save state holds them.
//!
//! A *packed reel* is a zlib stream of MessagePack: the [`Reel`] without its name, origin and
//! events, then the events' places, then their levels, a byte each. A place is a zigzag LEB128
//! number: how far it lies from where it was expected. A bit is expected as long after the last as
//! that came after its own forerunner, and a change at the jack's input at the last one's place.

use std::io::Read;
use std::sync::Arc;

use flate2::Compression;
use flate2::read::ZlibEncoder;
use serde_bytes::{ByteBuf, Bytes};

use super::reel::{Origin, Reel, Signal};
use super::{Deck, Tape};
use crate::error::Damage;

/// In a save state.
impl Tape {
    /// Which of its reel's programs it is wound to.
    pub(crate) fn program(&self) -> usize {
        self.program
    }

    /// The same reel, wound to another.
    pub(crate) fn at_program(&self, program: usize) -> Self {
        let reel = self.reel.clone();
        Self { reel, program }
    }

    /// Its reel, which is packed only once.
    pub(crate) fn packed_reel(&self) -> &[u8] {
        self.reel.packed()
    }

    /// A tape of a packed reel, whose zlib stream gives `content`. Its events use up `room`.
    pub(crate) fn unpack(
        (name, origin): (String, Option<Origin>),
        packed: &[u8],
        content: impl Read,
        room: &mut usize,
    ) -> Result<Self, Damage> {
        let (mut reel, places, levels): (Reel, ByteBuf, ByteBuf) = rmp_serde::from_read(content)?;
        *room = (room.checked_sub(levels.len())).ok_or("its tapes are too long")?;
        let mut forecast = Forecast::new(reel.signal);
        let mut numbers = places.split_inclusive(|&byte| byte < 0x80);
        reel.events.reserve_exact(levels.len());
        for &level in &levels {
            let miss = signed(numbers.next().ok_or("its tape is cut short")?);
            let place = forecast.expected().wrapping_add_signed(miss);
            forecast.learn(place);
            reel.events.push((place, level != 0));
        }
        (reel.name, reel.origin) = (name, origin);
        reel.packed = packed.to_vec().into();
        Ok(Self {
            reel: Arc::new(reel),
            program: 0,
        })
    }
}

impl Reel {
    pub(super) fn packed(&self) -> &[u8] {
        self.packed.get_or_init(|| {
            let (mut forecast, mut places) = (Forecast::new(self.signal), Vec::new());
            for &(place, _) in &self.events {
                push_signed(place.wrapping_sub(forecast.expected()) as i64, &mut places);
                forecast.learn(place);
            }
            let levels: Vec<u8> = self.events.iter().map(|event| event.1.into()).collect();
            let content = (self, Bytes::new(&places), Bytes::new(&levels));
            let plain = rmp_serde::to_vec_named(&content).expect("a reel is plain data");
            let mut packed = Vec::new();
            (ZlibEncoder::new(&plain[..], Compression::default()).read_to_end(&mut packed))
                .expect("memory can be read");
            packed
        })
    }
}

impl Deck {
    /// Changes the tape and nothing else, so that a state can hold the two apart.
    pub(crate) fn swap_tape(&mut self, tape: Option<Tape>) -> Option<Tape> {
        std::mem::replace(&mut self.tape, tape)
    }
}

/// Where the next event is expected.
struct Forecast {
    signal: Signal,
    last: u64,
    step: u64,
}

impl Forecast {
    fn new(signal: Signal) -> Self {
        let (last, step) = (0, 0);
        Self { signal, last, step }
    }

    fn expected(&self) -> u64 {
        self.last.wrapping_add(self.step)
    }

    fn learn(&mut self, place: u64) {
        if self.signal == Signal::Bits {
            self.step = place.wrapping_sub(self.last);
        }
        self.last = place;
    }
}

fn push_signed(number: i64, bytes: &mut Vec<u8>) {
    let mut rest = (number << 1 ^ number >> 63) as u64;
    while rest >= 0x80 {
        bytes.push(rest as u8 | 0x80);
        rest >>= 7;
    }
    bytes.push(rest as u8);
}

fn signed(bytes: &[u8]) -> i64 {
    let join = |high: u64, low: &u8| high << 7 | u64::from(low & 0x7F);
    let zigzag = bytes.iter().rev().fold(0, join);
    (zigzag >> 1) as i64 ^ -((zigzag & 1) as i64)
}
