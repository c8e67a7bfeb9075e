//! Pictures as PNG files.

use astrocade::Picture;
use png::{ColorType, Compression, Encoder};

/// Rows of `width` dots as a PNG file. A dot is red, green, blue and, if it has four bytes, alpha.
pub fn png<const BYTES: usize>(width: usize, dots: &[[u8; BYTES]]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, width as u32, (dots.len() / width) as u32);
    encoder.set_color([ColorType::Rgb, ColorType::Rgba][BYTES - 3]);
    encoder.set_compression(Compression::Fast);
    let written =
        (encoder.write_header()).and_then(|mut it| it.write_image_data(dots.as_flattened()));
    written.expect("the dots fill their rows");
    file
}

/// The picture area, 320 by 204, in the console's colours.
pub fn dots(picture: &Picture) -> Vec<[u8; 3]> {
    let colours = (0..Picture::AREA_HEIGHT).flat_map(|line| picture.area_row(line));
    colours.map(|&colour| astrocade::rgb(colour)).collect()
}

/// Those [`dots`] as a PNG file.
pub fn screenshot(picture: &Picture) -> Vec<u8> {
    png(Picture::AREA_WIDTH, &dots(picture))
}
