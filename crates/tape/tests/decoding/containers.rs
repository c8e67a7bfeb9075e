//! Sound as files of the formats that need no codec. It shares no code with their readers.

use std::io::{Cursor, Write};

use crate::synth::Sound;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Container {
    /// With so many bytes to a sample, and so many channels.
    Wav(u16, u16),
    /// As a pipe leaves it, with no length.
    StreamedWav,
    Aiff,
    Caf,
    Flac,
}

impl Container {
    pub const ALL: [Self; 8] = [
        Self::Wav(1, 1),
        Self::Wav(2, 1),
        Self::Wav(2, 2),
        Self::Wav(3, 1),
        Self::StreamedWav,
        Self::Aiff,
        Self::Caf,
        Self::Flac,
    ];

    pub fn file(self, sound: &Sound) -> Vec<u8> {
        let words = sound
            .samples
            .iter()
            .map(|sample| (sample * 32_767.0).round() as i16);
        let big_endian = || {
            words
                .clone()
                .flat_map(i16::to_be_bytes)
                .collect::<Vec<u8>>()
        };
        match self {
            Self::Wav(width, channels) => wav(sound, width, channels),
            Self::StreamedWav => {
                let mut file = wav(sound, 2, 1);
                for length in [4, 40] {
                    file[length..length + 4].fill(0xFF);
                }
                file
            }
            Self::Aiff => aiff(sound.rate, &big_endian()),
            Self::Caf => caf(sound.rate, &big_endian()),
            Self::Flac => flac(sound.rate, &big_endian()),
        }
    }
}

pub fn zip(file: &[u8]) -> Vec<u8> {
    let stored =
        zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file("side-a", stored).unwrap();
    zip.write_all(file).unwrap();
    zip.finish().unwrap().into_inner()
}

fn wav(sound: &Sound, width: u16, channels: u16) -> Vec<u8> {
    let (block, mut data) = (width * channels, Vec::new());
    for sample in &sound.samples {
        let half_step = f64::from(1 << (31 - 8 * width));
        let mut bytes = ((sample * f64::from(i32::MAX) + half_step) as i32).to_le_bytes();
        bytes[3] ^= if width == 1 { 0x80 } else { 0 };
        for _ in 0..channels {
            data.extend(&bytes[4 - usize::from(width)..]);
        }
    }
    let length = data.len() as u32;
    [
        &b"RIFF"[..],
        &(36 + length).to_le_bytes(),
        b"WAVEfmt \x10\0\0\0\x01\0",
        &channels.to_le_bytes(),
        &sound.rate.to_le_bytes(),
        &(sound.rate * u32::from(block)).to_le_bytes(),
        &block.to_le_bytes(),
        &(8 * width).to_le_bytes(),
        b"data",
        &length.to_le_bytes(),
        &data,
    ]
    .concat()
}

fn aiff(rate: u32, data: &[u8]) -> Vec<u8> {
    let length = data.len() as u32;
    [
        &b"FORM"[..],
        &(46 + length).to_be_bytes(),
        b"AIFFCOMM\0\0\0\x12\0\x01",
        &(length / 2).to_be_bytes(),
        b"\0\x10",
        &(16_383 + rate.ilog2() as u16).to_be_bytes(),
        &(u64::from(rate) << (63 - rate.ilog2())).to_be_bytes(),
        b"SSND",
        &(8 + length).to_be_bytes(),
        &[0; 8],
        data,
    ]
    .concat()
}

fn caf(rate: u32, data: &[u8]) -> Vec<u8> {
    [
        &b"caff\0\x01\0\0desc"[..],
        &32_u64.to_be_bytes(),
        &f64::from(rate).to_be_bytes(),
        b"lpcm",
        &[0, 2, 1, 1, 16].map(u32::to_be_bytes).concat(),
        b"data",
        &(4 + data.len() as u64).to_be_bytes(),
        &[0; 4],
        data,
    ]
    .concat()
}

/// With its samples as they are, which the format allows.
fn flac(rate: u32, data: &[u8]) -> Vec<u8> {
    const BLOCK: u16 = 2304;
    let shape = u64::from(rate) << 44 | 15 << 36 | (data.len() as u64 / 2);
    let sizes = BLOCK.to_be_bytes().repeat(2);
    let mut file = [
        &b"fLaC\x80\0\0\x22"[..],
        &sizes,
        &[0; 6],
        &shape.to_be_bytes(),
        &[0; 16],
    ]
    .concat();
    let (header_checksum, frame_checksum) = (checksum(0x0700), checksum(0x8005));
    for (number, block) in ('\0'..).zip(data.chunks(2 * usize::from(BLOCK))) {
        let last = (block.len() / 2 - 1) as u16;
        let mut frame = [
            &b"\xFF\xF8\x70\x08"[..],
            number.to_string().as_bytes(),
            &last.to_be_bytes(),
        ]
        .concat();
        frame.extend([header_checksum(&frame)[0], 0b10]);
        frame.extend(block);
        frame.extend(frame_checksum(&frame));
        file.extend(frame);
    }
    file
}

/// A cyclic redundancy check of 16 bits, or of 8 in the first of two bytes.
fn checksum(polynomial: u16) -> impl Fn(&[u8]) -> [u8; 2] {
    let shift = |sum: u16, _| (sum << 1) ^ ((sum >> 15) * polynomial);
    let table: [u16; 256] = std::array::from_fn(|byte| (0..8).fold((byte as u16) << 8, shift));
    move |bytes| {
        let add = |sum: u16, &byte: &u8| sum << 8 ^ table[usize::from((sum >> 8) as u8 ^ byte)];
        bytes.iter().fold(0, add).to_be_bytes()
    }
}
