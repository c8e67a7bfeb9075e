//! Short messages that show over the picture for a while.

use std::collections::VecDeque;

use crate::commands::tell;

const NOTE_TICKS: u32 = 270;
const WARNING_TICKS: u32 = 900;
const MOST_SHOWN: usize = 4;

#[derive(Clone, PartialEq)]
pub struct Message {
    pub text: String,
    pub is_warning: bool,
}

/// Each with the ticks that it has left.
#[derive(Default)]
pub struct Messages(VecDeque<(Message, u32)>);

impl Messages {
    pub fn note(&mut self, text: impl Into<String>) {
        self.show(
            Message {
                text: text.into(),
                is_warning: false,
            },
            NOTE_TICKS,
        );
    }

    /// A note that takes the place of the notes before it, for a setting that changes in steps.
    pub fn note_instead(&mut self, text: impl Into<String>) {
        self.0.retain(|(message, _)| message.is_warning);
        self.note(text);
    }

    /// A warning stays longer, and goes to standard error too.
    pub fn warn(&mut self, text: String) {
        tell(&text);
        self.show(
            Message {
                text,
                is_warning: true,
            },
            WARNING_TICKS,
        );
    }

    /// As many as fit are shown, the first ones.
    pub fn warn_of_all(&mut self, mut texts: Vec<String>) {
        let rest = texts.split_off(if texts.len() > MOST_SHOWN {
            MOST_SHOWN - 1
        } else {
            texts.len()
        });
        for text in texts {
            self.warn(text);
        }
        if !rest.is_empty() {
            let text = format!(
                "and {} more; `astrojello tape info` lists them all",
                rest.len()
            );
            self.show(
                Message {
                    text,
                    is_warning: true,
                },
                WARNING_TICKS,
            );
            rest.into_iter().for_each(tell);
        }
    }

    /// Says where a file went, or why it did not.
    pub fn report(&mut self, outcome: anyhow::Result<String>) {
        match outcome {
            Ok(text) => {
                tell(&text);
                self.note(text);
            }
            Err(error) => self.warn(format!("{error:#}")),
        }
    }

    fn show(&mut self, message: Message, ticks: u32) {
        self.0.retain(|(other, _)| *other != message);
        self.0.push_back((message, ticks));
        if self.0.len() > MOST_SHOWN {
            self.0.pop_front();
        }
    }

    pub fn tick(&mut self) {
        self.0.retain_mut(|(_, ticks)| {
            *ticks -= 1;
            *ticks > 0
        });
    }

    pub fn shown(&self) -> Vec<Message> {
        self.0.iter().map(|(message, _)| message.clone()).collect()
    }
}
