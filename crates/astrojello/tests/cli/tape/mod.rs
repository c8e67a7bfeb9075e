//! The `tape` commands, as a user's shell sees them.

mod archive;
mod conversions;
mod faults;

use std::fs;
use std::io::{Cursor, Write};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

const FIRST: &[u8] = b"10 A=1\r20 B=12345678\r";
const SECOND: &[u8] = b"30 C=3\r";

/// The offset of the first sample in a WAV file of ours, and the samples in a second.
const HEADER: usize = 44;
const RATE: f64 = 22_050.0;

struct Folder(TempDir);

impl Folder {
    fn with(files: &[(&str, &[u8])]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        for (name, contents) in files {
            let path = folder.0.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, contents).unwrap();
        }
        folder
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    fn count(&self) -> usize {
        fs::read_dir(&self.0).unwrap().count()
    }

    /// Runs a command that must end with this status, for its standard output and error.
    #[track_caller]
    fn tape(&self, arguments: &str, status: i32) -> (String, String) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_astrojello"));
        let output = command
            .current_dir(&self.0)
            .arg("tape")
            .args(arguments.split(' '))
            .output()
            .unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
        assert_eq!(
            output.status.code(),
            Some(status),
            "{arguments}: {out}{err}"
        );
        (out, err)
    }

    #[track_caller]
    fn json(&self, arguments: &str, status: i32) -> Value {
        serde_json::from_str(&self.tape(arguments, status).0).unwrap()
    }

    /// The rows of a picture, in colours as the player gives them.
    fn picture(&self, name: &str) -> Vec<Vec<u32>> {
        let mut reader = png::Decoder::new(Cursor::new(self.read(name)))
            .read_info()
            .unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        let row = reader.next_frame(&mut pixels).unwrap().line_size;
        let colour = |rgb: &[u8]| u32::from_be_bytes([0xFF, rgb[0], rgb[1], rgb[2]]);
        pixels
            .chunks(row)
            .map(|row| row.chunks(3).map(colour).collect())
            .collect()
    }

    #[track_caller]
    fn refuses(&self, arguments: &str, message: &str) {
        let before = self.count();
        let (out, err) = self.tape(arguments, 2);
        assert!(
            out.is_empty() && err.contains(message),
            "{arguments}: {out}{err}"
        );
        assert_eq!(self.count(), before, "{arguments} left a file behind");
    }
}

fn wav_of_bits(bits: &[bool]) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    tape::write_wav(bits, &mut file).unwrap();
    file.into_inner()
}

fn wav(bytes: &[u8]) -> Vec<u8> {
    wav_of_bits(&tape::encode(bytes))
}

fn two_programs() -> Vec<u8> {
    let programs = [FIRST, SECOND].map(|bytes| {
        tape::Recording::of_bits(&tape::encode(bytes))
            .programs
            .remove(0)
    });
    let mut file = Cursor::new(Vec::new());
    tape::write_programs_wav(&programs, &mut file).unwrap();
    file.into_inner()
}

/// [`FIRST`], with the `4` of line 20 lost in a dropout.
fn damaged() -> Vec<u8> {
    let mut file = wav(FIRST);
    file[HEADER + (6.29 * RATE) as usize..HEADER + (6.34 * RATE) as usize].fill(128);
    file
}

fn zip(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in members {
        zip.start_file(*name, zip::write::SimpleFileOptions::default())
            .unwrap();
        zip.write_all(contents).unwrap();
    }
    zip.finish().unwrap().into_inner()
}
