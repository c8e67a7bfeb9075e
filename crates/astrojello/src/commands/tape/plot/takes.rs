//! Chooses what to show of each recording, so that takes of one tape have the same bytes in the
//! same columns.

use tape::Recording;

use super::zoom::Zoom;

/// What is shown of one recording.
pub struct View {
    pub zoom: Zoom,
    /// The index of the earlier recording that it is lined up with.
    pub first_take: Option<usize>,
}

/// A `zoom` is a place on the first take of each tape.
pub fn views(recordings: &[&Recording], zoom: Option<Zoom>) -> Vec<View> {
    let mut views: Vec<View> = Vec::new();
    let mut places = Vec::new();
    for recording in recordings {
        let firsts = (0..views.len()).filter(|&index| views[index].first_take.is_none());
        let (first_take, same) = firsts
            .map(|first| (Some(first), tape::same_places(recordings[first], recording)))
            .find(|(_, same)| same.len() > 1)
            .unwrap_or_default();
        let whole = Zoom {
            start: 0.0,
            end: recording.duration,
        };
        if let (Some(first), None) = (first_take, zoom) {
            let back: Vec<_> = same.iter().map(|&(there, here)| (here, there)).collect();
            let shown = &mut views[first].zoom;
            shown.start = shown.start.min(convert(&back, whole.start));
            shown.end = shown.end.max(convert(&back, whole.end));
        }
        views.push(View {
            zoom: zoom.unwrap_or(whole),
            first_take,
        });
        places.push(same);
    }
    for (index, same) in places.iter().enumerate() {
        if let Some(first) = views[index].first_take {
            let Zoom { start, end } = views[first].zoom;
            // The decks' speeds wander, so a close view goes by the nearest bytes.
            let near = |time: f64| same.partition_point(|place| place.0 < time);
            let first = near(start).saturating_sub(1).min(same.len() - 2);
            let same = &same[first..=near(end).clamp(first + 1, same.len() - 1)];
            views[index].zoom = Zoom {
                start: convert(same, start),
                end: convert(same, end),
            };
        }
    }
    views
}

/// From one clock to another, by the first and the last of two or more places that are on both.
fn convert(places: &[(f64, f64)], time: f64) -> f64 {
    let (first, last) = (places[0], places[places.len() - 1]);
    first.1 + (time - first.0) * (last.1 - first.1) / (last.0 - first.0)
}
