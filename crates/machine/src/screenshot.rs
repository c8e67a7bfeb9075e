//! The picture as a PNG file.

use astrocade::Picture;

/// The picture area, 320 by 204, in the console's colours, as a PNG file.
pub fn png(picture: &Picture) -> Vec<u8> {
    let pixels: Vec<u8> = (0..Picture::AREA_HEIGHT)
        .flat_map(|line| picture.area_row(line))
        .flat_map(|&colour| astrocade::rgb(colour))
        .collect();
    let mut file = Vec::new();
    let (width, height) = (Picture::AREA_WIDTH as u32, Picture::AREA_HEIGHT as u32);
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Rgb);
    let written = encoder.write_header().and_then(|mut writer| {
        writer.write_image_data(&pixels)?;
        writer.finish()
    });
    written.expect("the pixels fill the picture");
    file
}
