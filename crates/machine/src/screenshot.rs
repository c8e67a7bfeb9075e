//! The picture as a PNG file.

use std::path::Path;

use astrocade::Picture;

use crate::Error;

/// Writes the picture area, 320 by 204, in the console's colours.
pub fn write_screenshot(picture: &Picture, path: &Path) -> Result<(), Error> {
    let pixels: Vec<u8> = (0..Picture::AREA_HEIGHT)
        .flat_map(|line| picture.area_row(line))
        .flat_map(|&colour| astrocade::rgb(colour))
        .collect();
    tape::write_atomically(path, |file| {
        let (width, height) = (Picture::AREA_WIDTH as u32, Picture::AREA_HEIGHT as u32);
        let mut encoder = png::Encoder::new(file, width, height);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&pixels)?;
        Ok(writer.finish()?)
    })
    .map_err(|cause| Error::file(path.display(), cause))
}
