//! Means and medians.

/// A weighted mean in the making.
#[derive(Clone, Copy, Default)]
pub(super) struct Mean {
    sum: f32,
    weight: f32,
}

impl Mean {
    pub fn add(&mut self, value: f32, weight: f32) {
        self.sum += value * weight;
        self.weight += weight;
    }

    pub fn merge(&mut self, other: Self) {
        self.sum += other.sum;
        self.weight += other.weight;
    }

    /// Counts another mean in, with a weight of our choosing.
    pub fn lean_on(&mut self, other: Self, weight: f32) {
        if let Some(value) = other.value() {
            self.add(value, weight);
        }
    }

    pub fn times(self, factor: f32) -> Self {
        Self {
            sum: self.sum * factor,
            ..self
        }
    }

    pub fn value(self) -> Option<f32> {
        (self.weight > 0.0).then(|| self.sum / self.weight)
    }
}

/// Combines the values in eight lanes, which lets the compiler use vector instructions. Their
/// number is a multiple of eight.
pub(super) fn reduce(values: &[f32], combine: impl Fn(f32, f32) -> f32) -> f32 {
    let rows = values.as_chunks::<8>().0.iter().copied();
    let lanes = rows.reduce(|a, b| std::array::from_fn(|lane| combine(a[lane], b[lane])));
    lanes.into_iter().flatten().reduce(&combine).unwrap_or(0.0)
}

/// The median, or 0 of no values.
pub(super) fn median(values: impl Iterator<Item = f32>) -> f32 {
    let mut values: Vec<f32> = values.collect();
    let middle = values.len() / 2;
    if values.is_empty() {
        0.0
    } else {
        *values.select_nth_unstable_by(middle, f32::total_cmp).1
    }
}

pub(super) fn median_of_five([a, b, c, d, fifth]: [f32; 5]) -> f32 {
    // Of four values, neither the least nor the greatest can be the median of five.
    let one = larger(smaller(a, b), smaller(c, d));
    let other = smaller(larger(a, b), larger(c, d));
    smaller(larger(fifth, smaller(one, other)), larger(one, other))
}

/// Like `f32::max`, in one instruction, since it need not care for not-a-number.
pub(super) fn larger(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

/// Like `f32::min`, in the same way.
pub(super) fn smaller(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

/// The value that a `share` of these are below, if there are enough of them to tell.
pub(super) fn quantile(mut values: Vec<f32>, share: f32) -> Option<f32> {
    const FEWEST: usize = 12;
    let index = (share * values.len() as f32) as usize;
    (values.len() >= FEWEST).then(|| *values.select_nth_unstable_by(index, f32::total_cmp).1)
}
