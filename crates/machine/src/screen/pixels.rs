//! The picture as text is looked for in it.

use astrocade::Picture;

pub(super) const WIDTH: usize = 160;
pub(super) const HEIGHT: usize = 102;

/// The picture at low resolution, as colour bytes.
#[derive(Clone, PartialEq)]
pub(crate) struct TextPixels(pub(super) Vec<[u8; WIDTH]>);

impl TextPixels {
    pub(crate) fn of(picture: &Picture) -> Self {
        let row = |y: usize| {
            let dots = &picture.area_row(2 * y)[..2 * WIDTH];
            std::array::from_fn(|x| dots[2 * x])
        };
        Self((0..HEIGHT).map(row).collect())
    }
}
