//! The steps that have been written down. Going back leaves them, and begins another branch.

use std::fmt::Write;

use astrocade::{Controls, Key};
use machine::{KEY_FRAMES, Setup};

/// A script, by its last step. The default is the empty one.
#[derive(Clone, Copy, Default)]
pub struct End(Option<usize>);

#[derive(Clone)]
pub enum Step {
    /// One or more, as they are written.
    Lines(String),
    /// The keypad and the switches are so, for so many frames.
    Hold(Controls, u32),
}

/// Each step, with the script that it follows.
#[derive(Default)]
pub struct Steps(Vec<(End, Step)>);

impl Steps {
    pub fn add(&mut self, end: End, step: Step) -> End {
        self.0.push((end, step));
        End(Some(self.0.len() - 1))
    }

    /// Adds again those of `earlier` since it last started afresh.
    pub fn repeat(&mut self, end: End, earlier: End) -> End {
        let mut steps = vec![Step::Lines(opening_our_game())];
        steps.extend(self.until(earlier).into_iter().cloned());
        let opens = |step: &Step| matches!(step, Step::Lines(it) if it.starts_with("open "));
        let again = steps.split_off(steps.iter().rposition(opens).unwrap_or(0));
        again.into_iter().fold(end, |end, it| self.add(end, it))
    }

    fn until(&self, end: End) -> Vec<&Step> {
        let places = std::iter::successors(end.0, |&place| self.0[place].0.0);
        let mut steps: Vec<_> = places.map(|place| &self.0[place].1).collect();
        steps.reverse();
        steps
    }

    /// The script, with one more step.
    pub fn text(&self, end: End, last: &Step) -> String {
        let mut steps = self.until(end).into_iter().chain([last]).peekable();
        let (mut text, mut waited) = (String::new(), 0);
        while let Some(step) = steps.next() {
            let (controls, frames) = match *step {
                Step::Lines(ref lines) => {
                    text += lines;
                    continue;
                }
                Step::Hold(controls, frames) => (controls, frames - std::mem::take(&mut waited)),
            };
            let rests =
                |step: &&Step| matches!(**step, Step::Hold(next, KEY_FRAMES..) if is_idle(&next));
            let _ = match &held(&controls)[..] {
                _ if frames == 0 => Ok(()),
                [] => writeln!(text, "wait {frames}"),
                [only] if only.starts_with("joy") => writeln!(text, "{only} {frames}"),
                [only] if steps.peek().is_some_and(rests) => {
                    waited = KEY_FRAMES;
                    writeln!(text, "{only} {frames}")
                }
                all => writeln!(text, "hold {} {frames}", all.join(" ")),
            };
        }
        text
    }
}

pub fn opening_our_game() -> String {
    format!("open \"{}\"\n", Setup::NO_FILE)
}

pub fn keys(controls: &Controls) -> impl Iterator<Item = Key> + use<> {
    let keypad = controls.keypad;
    Key::all().filter(move |&key| keypad.is_pressed(key))
}

pub fn is_idle(controls: &Controls) -> bool {
    keys(controls).next().is_none() && controls.hands.iter().all(|it| it.switches.is_empty())
}

/// Each hand control and key that is held, in a script's words.
fn held(controls: &Controls) -> Vec<String> {
    let hands = (1..).zip(controls.hands);
    let hands = hands.filter(|(_, hand)| !hand.switches.is_empty());
    let hands = hands.map(|(number, hand)| {
        let names = hand.switches.iter_names().map(|it| it.0.to_lowercase());
        format!("joy {number} {}", names.collect::<Vec<_>>().join("+"))
    });
    let keys = keys(controls).map(|key| format!("key {}", key.legend()));
    hands.chain(keys).collect()
}
