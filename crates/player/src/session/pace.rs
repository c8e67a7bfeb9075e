//! When each frame is due.
//!
//! The wall clock sets the pace. A sound card's clock differs from it a little, so the pace leans,
//! by less than can be seen, to keep the sound's queue at its level. The pitch is not affected.

use std::time::Duration;

use astrocade::FRAME_HZ;

/// The most that the pace leans either way.
const MOST_LEAN: f64 = 0.005;
/// The share of each new reading in the queue's smoothed level.
const SMOOTHING: f64 = 0.02;
/// After a longer hold-up than this, lost time is not made up.
const MOST_LATENESS: Duration = Duration::from_millis(250);

/// The schedule of ticks, on the host's clock.
pub struct Pace {
    due: Duration,
    /// The queue's level as a multiple of its target.
    level: f64,
}

impl Pace {
    /// A schedule whose first tick is due now.
    pub fn new(now: Duration) -> Self {
        Self {
            due: now,
            level: 1.0,
        }
    }

    /// When the next tick is due.
    pub fn due(&self) -> Duration {
        self.due
    }

    /// Whether a frame is due, which then counts as run. `level` is the sound queue's, as a
    /// multiple of its target.
    pub fn take_frame(&mut self, now: Duration, level: Option<f64>) -> bool {
        if now < self.due {
            return false;
        }
        if now.saturating_sub(self.due) > MOST_LATENESS {
            self.due = now;
        }
        self.level += SMOOTHING * (level.unwrap_or(1.0) - self.level);
        let lean = (4.0 * MOST_LEAN * (self.level - 1.0)).clamp(-MOST_LEAN, MOST_LEAN);
        self.due += Duration::from_secs_f64((1.0 + lean) / FRAME_HZ);
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_queue_stays_near_its_target_when_the_sound_card_runs_fast_or_slow() {
        const TARGET: f64 = 0.06;
        for card_speed in [0.998, 1.0, 1.002] {
            let mut now = Duration::ZERO;
            let (mut pace, mut queued) = (Pace::new(now), TARGET);
            for _ in 0..216_000 {
                queued -= pace.due().saturating_sub(now).as_secs_f64() * card_speed;
                now = pace.due();
                assert!(pace.take_frame(now, Some(queued / TARGET)));
                assert!(
                    (0.6..1.4).contains(&(queued / TARGET)),
                    "{card_speed}: {queued}"
                );
                queued += 1.0 / FRAME_HZ;
            }
        }
    }

    #[test]
    fn a_short_hold_up_is_made_up_and_a_long_one_is_not() {
        for (hold_up, frames) in [(100, 6), (5000, 1)] {
            let start = Duration::ZERO;
            let (mut pace, now) = (Pace::new(start), start + Duration::from_millis(hold_up));
            assert_eq!(
                (0..1000).take_while(|_| pace.take_frame(now, None)).count(),
                frames
            );
        }
    }
}
