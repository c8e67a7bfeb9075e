//! Files as they are really saved, and files that are broken.

mod formats;
mod fuzz;
mod wav;
mod writing;
mod zips;

use std::io::{Cursor, Write};

use tape::{Error, Recording};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

const PROGRAM: &[u8] = b"10 A=1\r";

/// [`PROGRAM`] at 22,050 Hz with short ends, from -1 to 1.
fn samples() -> Vec<f32> {
    let bits = tape::encode(PROGRAM);
    let mut file = Cursor::new(Vec::new());
    tape::write_wav(&bits[1440..bits.len() - 270], &mut file).unwrap();
    let unsigned = &file.get_ref()[44..];
    unsigned
        .iter()
        .map(|&byte| (f32::from(byte) - 128.0) / 128.0)
        .collect()
}

fn sixteen_bit() -> Vec<u8> {
    samples()
        .iter()
        .flat_map(|sample| ((sample * 32_767.0) as i16).to_le_bytes())
        .collect()
}

fn chunk(name: &str, stated_length: u32, body: &[u8]) -> Vec<u8> {
    [name.as_bytes(), &stated_length.to_le_bytes(), body].concat()
}

fn true_chunk(name: &str, body: &[u8]) -> Vec<u8> {
    chunk(name, body.len() as u32, body)
}

/// The body of a format chunk.
fn format(encoding: u16, channels: u16, rate: u32, bits: u16) -> Vec<u8> {
    let block = channels.wrapping_mul(bits.div_ceil(8));
    let per_second = rate.wrapping_mul(block.into());
    [
        &encoding.to_le_bytes()[..],
        &channels.to_le_bytes(),
        &rate.to_le_bytes(),
        &per_second.to_le_bytes(),
        &block.to_le_bytes(),
        &bits.to_le_bytes(),
    ]
    .concat()
}

fn riff(chunks: &[&[u8]]) -> Vec<u8> {
    true_chunk("RIFF", &[b"WAVE", &chunks.concat()[..]].concat())
}

fn wav_of(format: &[u8], data: &[u8]) -> Vec<u8> {
    riff(&[&true_chunk("fmt ", format), &true_chunk("data", data)])
}

fn plain_wav() -> Vec<u8> {
    wav_of(&format(1, 1, 22_050, 16), &sixteen_bit())
}

fn zip_of(method: CompressionMethod, members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in members {
        zip.start_file(
            *name,
            SimpleFileOptions::default().compression_method(method),
        )
        .unwrap();
        zip.write_all(contents).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn decode(file: Vec<u8>) -> Result<Recording, Error> {
    tape::decode(&tape::open_bytes("side-a", file)?[0], &mut |_| {})
}

#[track_caller]
fn assert_reads(file: Vec<u8>) -> Recording {
    let recording = decode(file).unwrap();
    let [program] = &recording.programs[..] else {
        panic!("{recording:?}")
    };
    assert_eq!(program.values(), PROGRAM);
    assert!(
        !program.is_damaged() && recording.read_error.is_none(),
        "{recording:?}"
    );
    recording
}

#[track_caller]
fn assert_refused(file: Vec<u8>, cause: &str) {
    let message = decode(file).unwrap_err().to_string();
    assert!(
        message.starts_with("side-a") && message.contains(cause),
        "{message}"
    );
}
