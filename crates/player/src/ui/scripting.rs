//! Recording what the user does as a script.

use std::path::Path;

use machine::Choice;

use super::Ui;
use crate::session::{Scribe, ScriptFile};

impl Ui {
    pub fn record(&mut self, script: Box<dyn ScriptFile>, file: Option<(&Path, &[Choice], usize)>) {
        let mut scribe = Scribe::new(script, self.setup.clone());
        if let Some((path, choices, index)) = file {
            scribe.note_file(Some(path), choices);
            if let Some(choice) = choices.get(index)
                && let Ok(media) = choice.media()
            {
                scribe.note_choice(choice, &media);
            }
        }
        self.session.scribe = Some(scribe);
        self.session.update_script();
        self.messages
            .note("What you do is written down as a script");
    }

    /// Says what could not be recorded.
    pub(super) fn pass_on_script_warnings(&mut self) {
        let scribe = self.session.scribe.iter_mut();
        for warning in scribe.flat_map(|it| std::mem::take(&mut it.warnings)) {
            self.messages.warn(warning);
        }
    }

    pub(super) fn finish_script(&mut self) {
        self.session.update_script();
        self.session.scribe.iter_mut().for_each(Scribe::write);
        self.pass_on_script_warnings();
    }
}
