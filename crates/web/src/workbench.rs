//! Keeps the page's editor and the player's workbench in step. `page/editor/news.ts` has the same
//! messages.

use basic::{Lint, WORDS, Word};
use player::{BasicSight, Command, Editing, Event};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::Page;

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum News<'a> {
    Open {
        words: &'a [Word],
    },
    Closed,
    Focus,
    Text {
        text: &'a str,
    },
    Sight {
        sight: &'a BasicSight,
        differs: bool,
    },
    Lint {
        serial: u32,
        lint: &'a Lint,
    },
}

/// What an open editor is known to have.
#[derive(Default)]
pub struct Editor {
    text: Option<String>,
    sight: Option<(BasicSight, bool)>,
}

#[wasm_bindgen]
impl Page {
    /// The user has changed the editor's text.
    pub fn set_listing(&mut self, text: String) {
        if let Some(editor) = &mut self.editor {
            editor.text = Some(text.clone());
        }
        self.player.edit(Editing::Text(text));
    }

    /// Answers with a text's findings, under the same serial number.
    pub fn check_listing(&self, serial: u32, text: &str) {
        let lint = &basic::lint_text(text);
        self.tell_editor(&News::Lint { serial, lint });
    }

    /// One of the workbench's buttons.
    pub fn work(&mut self, task: &str) {
        match task {
            "edit" => self.player.handle(Event::Command(Command::Edit)),
            "halt" => self.player.handle(Event::Command(Command::BasicHalt)),
            "share" => self.player.handle(Event::Command(Command::Share)),
            "run" => self.player.edit(Editing::Run),
            "save" => self.player.edit(Editing::Save),
            "revert" => self.player.edit(Editing::Revert),
            _ => self.player.edit(Editing::Close),
        }
    }

    pub(crate) fn focus_editor(&mut self) {
        self.update_editor();
        self.tell_editor(&News::Focus);
    }

    /// Tells the editor whatever has changed.
    pub(crate) fn update_editor(&mut self) {
        let known = self.editor.take();
        let Some(desk) = self.player.editor_view() else {
            if known.is_some() {
                self.tell_editor(&News::Closed);
            }
            return;
        };
        if known.is_none() {
            self.tell_editor(&News::Open { words: &WORDS });
        }
        let mut known = known.unwrap_or_default();
        let (text, sight, differs) = (desk.text, desk.sight, desk.differs);
        if known.text.as_deref() != Some(text) {
            self.tell_editor(&News::Text { text });
            known.text = Some(text.to_owned());
        }
        if known.sight.as_ref().map(|it| (&it.0, it.1)) != Some((sight, differs)) {
            self.tell_editor(&News::Sight { sight, differs });
            known.sight = Some((sight.clone(), differs));
        }
        self.editor = Some(known);
    }

    fn tell_editor(&self, news: &News) {
        let json = serde_json::to_string(news).expect("it is plain data");
        self.host.browser.ask("workbench", &json);
    }
}
