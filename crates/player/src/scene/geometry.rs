//! Rectangles, in the frame's pixels.

pub type Point = (f32, f32);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}

impl Rect {
    pub fn new((x, y): Point, width: f32, height: f32) -> Self {
        Self {
            x,
            y,
            width,
            height,
        }
    }

    pub fn around((x, y): Point, width: f32, height: f32) -> Self {
        Self::new((x - width / 2.0, y - height / 2.0), width, height)
    }

    pub fn centre(self) -> Point {
        self.at((0.5, 0.5))
    }

    pub fn bottom(self) -> f32 {
        self.y + self.height
    }

    /// The point so far across and down it, from 0 to 1.
    pub fn at(self, (across, down): Point) -> Point {
        (self.x + across * self.width, self.y + down * self.height)
    }

    /// How far across and down it a point is.
    pub fn share(self, (x, y): Point) -> Point {
        ((x - self.x) / self.width, (y - self.y) / self.height)
    }

    pub fn contains(self, (x, y): Point) -> bool {
        (self.x..self.x + self.width).contains(&x) && (self.y..self.bottom()).contains(&y)
    }

    pub fn inset(self, sides: f32, ends: f32) -> Self {
        Self::around(
            self.centre(),
            self.width - 2.0 * sides,
            self.height - 2.0 * ends,
        )
    }

    /// The largest rectangle of a shape in its middle.
    pub fn fit(self, aspect: f32) -> Self {
        let height = self.height.min(self.width / aspect).max(0.0);
        Self::around(self.centre(), height * aspect, height)
    }

    /// Takes as much off both sides as leaves at most a width.
    pub fn narrow_to(&mut self, width: f32) {
        *self = Self::around(self.centre(), self.width.min(width), self.height);
    }

    /// On whole pixels.
    pub fn rounded(self) -> Self {
        Self::new(
            (self.x.round(), self.y.round()),
            self.width.round(),
            self.height.round(),
        )
    }

    /// Takes a strip off the top.
    pub fn cut_top(&mut self, height: f32) -> Self {
        let strip = Self { height, ..*self };
        (self.y, self.height) = (self.y + height, self.height - height);
        strip
    }

    pub fn cut_bottom(&mut self, height: f32) -> Self {
        self.height -= height;
        Self {
            y: self.bottom(),
            height,
            ..*self
        }
    }

    pub fn cut_left(&mut self, width: f32) -> Self {
        let strip = Self { width, ..*self };
        (self.x, self.width) = (self.x + width, self.width - width);
        strip
    }

    pub fn cut_right(&mut self, width: f32) -> Self {
        self.width -= width;
        Self {
            x: self.x + self.width,
            width,
            ..*self
        }
    }

    /// One of so many equal columns and rows.
    pub fn cell(self, (column, columns): (usize, usize), (row, rows): (usize, usize)) -> Self {
        let (width, height) = (self.width / columns as f32, self.height / rows as f32);
        Self::new(
            (self.x + column as f32 * width, self.y + row as f32 * height),
            width,
            height,
        )
    }
}
