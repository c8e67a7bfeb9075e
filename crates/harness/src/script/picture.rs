//! Holding the picture against a PNG file.

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};

use astrocade::Picture;
use machine::{Cause, Error};

use crate::files;

const SIZE: (u32, u32) = (Picture::AREA_WIDTH as u32, Picture::AREA_HEIGHT as u32);
const LARGEST_FILE: u64 = 16 << 20;
const MARK: [u8; 3] = [255, 0, 255];

type Pixels = Vec<[u8; 3]>;

/// The dots of a screenshot.
pub(super) struct Dots(Pixels);

impl Dots {
    /// Stops at the first that differs, as it may be asked in every frame.
    pub fn are_in(&self, picture: &Picture) -> bool {
        let mut rows = self.0.chunks(Picture::AREA_WIDTH).enumerate();
        rows.all(|(line, row)| {
            let mut pairs = picture.area_row(line).iter().zip(row);
            pairs.all(|(&colour, &dot)| astrocade::rgb(colour) == dot)
        })
    }
}

/// A picture to expect, and the files beside it that a failure leaves.
#[derive(Debug, PartialEq)]
pub(super) struct Expected {
    pub path: PathBuf,
    pub actual: PathBuf,
    pub difference: PathBuf,
}

impl Expected {
    pub fn at(path: PathBuf) -> Self {
        Self {
            actual: path.with_extension("actual.png"),
            difference: path.with_extension("difference.png"),
            path,
        }
    }

    pub fn read(&self) -> Result<Dots, Error> {
        let unusable = |cause| Error::unusable(self.path.display(), Cause::Malformed(cause));
        read(&self.path).map(Dots).map_err(unusable)
    }

    /// Says how the picture differs, if it does.
    pub fn compare(&self, picture: &Picture) -> Result<Option<String>, Error> {
        let actual = machine::dots(picture);
        let expected = read(&self.path);
        if expected.as_ref().is_ok_and(|expected| *expected == actual) {
            return Ok(None);
        }
        // Even with no file to expect, since this is how the first is made.
        write(&self.actual, &actual)?;
        let kept = format!("the picture is in {}", self.actual.display());
        let expected = expected
            .map_err(|cause| Cause::Malformed(format!("{cause}; {kept}").into()))
            .map_err(|cause| Error::unusable(self.path.display(), cause))?;

        let pairs = || actual.iter().zip(&expected);
        let marked = pairs().map(|(is, was)| {
            if is == was {
                is.map(|level| level / 4)
            } else {
                MARK
            }
        });
        write(&self.difference, &marked.collect())?;
        Ok(Some(format!(
            "{} dots differ from {}; {kept}, and {} marks them",
            pairs().filter(|(is, was)| is != was).count(),
            self.path.display(),
            self.difference.display()
        )))
    }
}

/// In any of PNG's formats, since tools that shrink a file change that.
fn read(path: &Path) -> Result<Pixels, Box<dyn std::error::Error + Send + Sync>> {
    // Asked first, because opening a pipe may wait for ever.
    if !path.metadata()?.is_file() {
        return Err(tape::Cause::NotAFile.into());
    }
    let mut decoder = png::Decoder::new(BufReader::new(File::open(path)?.take(LARGEST_FILE)));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let mut reader = decoder.read_info()?;
    let size = reader.info().size();
    if size != SIZE {
        return Err(format!(
            "it is {} by {}, and a screenshot is {} by {}",
            size.0, size.1, SIZE.0, SIZE.1
        )
        .into());
    }
    let samples = reader.output_color_type().0.samples();
    let mut bytes = vec![0; Picture::AREA_WIDTH * Picture::AREA_HEIGHT * samples];
    reader.next_frame(&mut bytes)?;
    let colour = |dot: &[u8]| dot.first_chunk().copied().unwrap_or([dot[0]; 3]);
    Ok(bytes.chunks(samples).map(colour).collect())
}

fn write(path: &Path, pixels: &Pixels) -> Result<(), Error> {
    files::write(path, &machine::png(Picture::AREA_WIDTH, pixels))
}
